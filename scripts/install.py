"""Set up .venv when it is missing or stale. Uses the standard library and pip's own configuration, nothing else."""

import hashlib
import platform
import runpy
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
STAMP = VENV / "installed"
PYTHON = VENV / "bin" / "python"
PIP = (PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check")
WHEELS = ROOT / "wheels"  # only a bundle has it


def this_platform() -> str:
    """What decides which wheels can be installed."""
    return f"{sys.platform}-{platform.machine()}-python{sys.version_info[0]}.{sys.version_info[1]}"


def wanted() -> str:
    """Changes with the pins, and when the checkout moves: a virtual environment holds absolute paths."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    return f"{hashlib.sha256(pins).hexdigest()} {ROOT}"


def step(failure: str, *command: object) -> None:
    if subprocess.run([str(word) for word in command], cwd=ROOT).returncode:
        sys.exit(f"hooklab: {failure}")


def main() -> None:
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text(encoding="utf-8") == wanted():
        return
    doctor = runpy.run_path(str(ROOT / "src" / "hooklab" / "doctor.py"))
    try:
        doctor["system"](), doctor["python"]()
    except doctor["Problem"] as problem:
        sys.exit(f"hooklab: {' '.join(problem.args)}")
    if WHEELS.is_dir() and (packed := (WHEELS / "PLATFORM").read_text()) != this_platform():
        sys.exit(
            f"hooklab: this bundle is for {packed}, and you have {this_platform()}. Ask for the matching bundle, "
            "name another Python with PYTHON=..., or remove wheels/ to install from the network."
        )
    print("Installing Airflow and JupyterLab into .venv. This takes a few minutes, once.", flush=True)
    no_venv = "could not create .venv. On Debian and Ubuntu, run: sudo apt install python3-venv"
    step(no_venv, sys.executable, "-m", "venv", "--clear", VENV)
    pip = (*PIP, "install", "--no-deps", *(("--no-index", "--find-links", WHEELS.name) if WHEELS.is_dir() else ()))
    step("pip could not install the pinned packages; its message is above.", *pip, "-r", "requirements.txt")
    step("pip could not install hooklab itself.", *pip, "--no-build-isolation", "--editable", ".")
    STAMP.write_text(wanted(), encoding="utf-8")


if __name__ == "__main__":
    main()
