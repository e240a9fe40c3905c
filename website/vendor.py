"""An MkDocs hook: the two scripts that pages would otherwise load from another host. npm fetches each one once."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any

from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files

SCRIPTS = [("mermaid", "11.16.1", "dist/mermaid.min.js"), ("iframe-worker", "1.0.4", "shim/index.js")]
KEPT = Path(sys.prefix, "site-scripts")


def on_files(files: Files, config: Any) -> None:
    for name, version, script in SCRIPTS:
        if not (packed := KEPT / f"{name}-{version}.tgz").exists():
            if not shutil.which("npm"):
                raise PluginError("`make site` needs npm, to fetch Mermaid. On Debian and Ubuntu: sudo apt install npm")
            KEPT.mkdir(exist_ok=True)
            if subprocess.run(["npm", "pack", "--loglevel=error", f"{name}@{version}"], cwd=KEPT).returncode:
                raise PluginError(f"npm could not fetch {name}; its message is above.")
        with tarfile.open(packed) as package:
            for path, member in ((f"{name}.js", script), (f"{name}-LICENSE.txt", "LICENSE")):
                content = package.extractfile(f"package/{member}").read()
                files.append(File.generated(config, f"vendor/{path}", content=content))
