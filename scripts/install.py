"""Set up .venv when it is missing or stale. Needs only the standard library, and follows pip's configuration.

pip fetches uv, which installs the pins several times faster. Where uv cannot, pip does.
"""

import argparse
import hashlib
import json
import math
import os
import platform
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
STAMP = VENV / "installed"
PYTHON = VENV / "bin" / "python"
PIP = (PYTHON, "-m", "pip", "--disable-pip-version-check")
WHEELS = ROOT / "wheels"  # only a bundle has it
LEARNER, EVERYTHING = "requirements-learner.txt", "requirements.txt"
UV_NAMES = {  # of the settings that say where pip gets its packages, and how
    "index_url": ["UV_INDEX_URL"],
    "extra_index_urls": ["UV_EXTRA_INDEX_URL"],
    "find_links": ["UV_FIND_LINKS"],
    "trusted_hosts": ["UV_INSECURE_HOST"],
    "constraints": ["UV_CONSTRAINT"],
    "cert": ["SSL_CERT_FILE"],
    "client_cert": ["SSL_CLIENT_CERT"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"],
    "keyring_provider": ["UV_KEYRING_PROVIDER"],
    "timeout": ["UV_HTTP_TIMEOUT"],
    "retries": ["UV_HTTP_RETRIES"],
}
# `pip config list` will not do: it prints each file's raw text, and not in order of precedence.
PRINT_PIP_SETTINGS = """
import json
from pip._internal.commands import create_command
options, _ = create_command("install").parse_args([])
print(json.dumps(vars(options), default=str))
"""


def this_platform() -> str:
    """What decides which wheels can be installed."""
    return f"{sys.platform}-{platform.machine()}-python{sys.version_info[0]}.{sys.version_info[1]}"


def stamp(pins: str) -> str:
    """Changes with the pins, and when the checkout moves: a virtual environment holds absolute paths."""
    content = b"".join((ROOT / name).read_bytes() for name in (EVERYTHING, LEARNER, "pyproject.toml"))
    return f"{hashlib.sha256(content).hexdigest()} {ROOT} {pins}"


def run(*command: object, env: dict[str, str] | None = None) -> bool:
    return not subprocess.run([str(word) for word in command], cwd=ROOT, env=env).returncode


def step(failure: str, *command: object) -> None:
    if not run(*command):
        sys.exit(f"hooklab: {failure}")


def pip_settings(python: str | Path, env: dict[str, str] | None = None) -> dict[str, Any]:
    """The settings that `pip install` would use, from pip's own parser. Empty if pip could not give them."""
    done = subprocess.run([python, "-c", PRINT_PIP_SETTINGS], env=env, capture_output=True, text=True)
    return {} if done.returncode else json.loads(done.stdout)


def like_pip(pip: dict[str, Any]) -> tuple[list[str], dict[str, str]]:
    """The options and the variables that send uv where pip would go, given pip's settings.

    An index's address may hold a password, so it stays off the command line.
    """
    keyring = pip["keyring_provider"]
    runs_keyring = keyring == "subprocess" or (keyring == "auto" and not pip["no_input"])
    for_uv = pip | {
        "find_links": ",".join(map(os.path.expanduser, pip["find_links"])),
        "keyring_provider": "subprocess" if runs_keyring else None,
        "timeout": math.ceil(pip["timeout"]) or None,  # uv takes whole seconds
    }
    variables = {
        uv_name: " ".join(value) if isinstance(value, list) else str(value)
        for name, uv_names in UV_NAMES.items()
        if (value := for_uv[name]) not in (None, "", [])
        for uv_name in uv_names
    }
    options = ["--system-certs", "--index-strategy", "unsafe-best-match"]  # pip looks at every index
    return options + ["--no-index"] * pip["no_index"], variables


def with_uv(source: list[str], jobs: list[list[str]]) -> bool:
    pinned = re.findall(r"^uv==\S+", (ROOT / EVERYTHING).read_text(encoding="utf-8"), re.MULTILINE)
    with tempfile.TemporaryDirectory(dir=VENV) as folder:
        if not run(*PIP, "install", "--quiet", "--no-deps", "--only-binary=uv", "--target", folder, *source, *pinned):
            return False
        if not (settings := pip_settings(PYTHON)):
            return False
        options, variables = (source, {}) if source else like_pip(settings)
        environment = {name: value for name, value in os.environ.items() if not re.match("UV_.*INDEX", name)}
        uv = [Path(folder, "bin", "uv"), "pip", "install", "--python", PYTHON, "--no-deps", "--no-config", *options]
        return all(run(*uv, *job, env=environment | variables) for job in jobs)


def check_machine() -> None:
    doctor = runpy.run_path(str(ROOT / "src" / "hooklab" / "doctor.py"))
    try:
        doctor["system"](), doctor["python"]()
    except doctor["Problem"] as problem:
        sys.exit(f"hooklab: {' '.join(problem.args)}")
    if (WHEELS / "PLATFORM").exists() and (packed := (WHEELS / "PLATFORM").read_text()) != this_platform():
        sys.exit(
            f"hooklab: this bundle is for {packed}, and you have {this_platform()}. Ask for the matching bundle, "
            "name another Python with PYTHON=..., or remove wheels/ to install from the network."
        )


def main(pins: str, this_python: bool) -> None:
    is_usable = PYTHON.exists() and (not this_python or PYTHON.samefile(sys.executable))
    has = STAMP.read_text(encoding="utf-8") if is_usable and STAMP.exists() else ""
    if has in (stamp(pins), stamp(EVERYTHING)):
        return
    if f" {ROOT} " in f"{has} ":  # brought up to date in place, so that a failed download costs nothing that worked
        pins = EVERYTHING if has.endswith(f" {EVERYTHING}") else pins
    else:
        check_machine()
        print("Making .venv", flush=True)
        no_venv = "could not create .venv. On Debian and Ubuntu, run: sudo apt install python3-venv"
        step(no_venv, sys.executable, "-m", "venv", "--clear", VENV)
    print("Installing Airflow and JupyterLab" + ", and the tools for tests" * (pins == EVERYTHING), flush=True)
    source = ["--no-index", "--find-links", WHEELS.name] if (WHEELS / "PLATFORM").exists() else []
    packages, ours = ["-r", pins], ["--no-build-isolation", "--editable", "."]
    if not with_uv(source, [["--compile-bytecode", *packages], ["--quiet", *ours]]):
        print("uv could not do that, so pip will. It takes a few minutes.", flush=True)
        pip = (*PIP, "install", "--no-deps", *source)
        step("pip could not install the pinned packages; its message is above.", *pip, *packages)
        step("pip could not install hooklab itself.", *pip, "--quiet", *ours)
    STAMP.write_text(stamp(pins), encoding="utf-8")
    print("Installed", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learner", action="store_true", help="leave out the tools for tests and the site")
    parser.add_argument("--this-python", action="store_true", help="replace a .venv that another Python made")
    args = parser.parse_args()
    main(LEARNER if args.learner else EVERYTHING, args.this_python)
