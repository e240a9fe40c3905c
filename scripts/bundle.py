"""Pack the course and every wheel that it needs, so that `make start` works with no network."""

import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from install import EVERYTHING, PIP, ROOT, WHEELS, step, this_platform

NEEDED = ("lessons", "notebooks", "fixtures", "src", "provider", "audit")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"hooklab-{this_platform()}.tar.gz"
    tracked = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True)
    if tracked.returncode:
        sys.exit("hooklab: a bundle is made from a git clone of the course.")
    others = ["git", "ls-files", "--others", "--exclude-standard", *NEEDED]
    if left_out := subprocess.check_output(others, cwd=ROOT, text=True).splitlines():
        sys.exit(f"hooklab: a bundle holds only what git tracks. `git add` or remove: {', '.join(left_out)}")
    with tempfile.TemporaryDirectory() as wheels:
        step("pip could not fetch the wheels.", *PIP, "wheel", "--quiet", "--no-deps", "-r", EVERYTHING, "-w", wheels)
        Path(wheels).chmod(0o755)
        Path(wheels, "PLATFORM").write_text(this_platform())
        with tarfile.open(draft := target.with_suffix(".part"), "w:gz", compresslevel=1) as bundle:
            bundle.add(wheels, f"hooklab/{WHEELS.name}")
            for name in filter(None, tracked.stdout.split("\0")):
                bundle.add(ROOT / name, f"hooklab/{name}")
    print(draft.replace(target))


if __name__ == "__main__":
    main(Path(sys.argv[1]).expanduser().absolute())
