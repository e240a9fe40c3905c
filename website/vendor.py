"""Mermaid, which pages would otherwise load from another host. npm fetches it once."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from hooklab.errors import CourseError

VERSION = "11.16.1"
FILES = {"vendor/mermaid.js": "package/dist/mermaid.min.js", "vendor/mermaid-LICENSE.txt": "package/LICENSE"}
KEPT = Path(sys.prefix, "site-scripts")


def scripts() -> dict[str, bytes]:
    """The files' contents, by their paths in the site."""
    packed = KEPT / f"mermaid-{VERSION}.tgz"
    if not packed.exists():
        if not shutil.which("npm"):
            raise CourseError("`make site` needs npm, to fetch Mermaid. On Debian and Ubuntu: sudo apt install npm")
        KEPT.mkdir(exist_ok=True)
        if subprocess.run(["npm", "pack", "--loglevel=error", f"mermaid@{VERSION}"], cwd=KEPT).returncode:
            raise CourseError("npm could not fetch Mermaid; its message is above.")
    with tarfile.open(packed) as package:
        return {path: package.extractfile(member).read() for path, member in FILES.items()}
