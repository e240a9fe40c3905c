"""`make start` in a fresh clone, against pip installing all our pins. Both begin with empty caches."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from hooklab import catalog


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        clone, plain = Path(scratch, "clone"), Path(scratch, "plain")
        subprocess.run(["git", "clone", "--quiet", catalog.ROOT, clone], check=True)
        empty = {"PIP_CACHE_DIR": f"{scratch}/pip", "UV_CACHE_DIR": f"{scratch}/uv", "BROWSER": "true"}
        options = {"cwd": clone, "env": os.environ | empty, "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}

        began, line = time.monotonic(), ["make", "start", f"PYTHON={sys._base_executable}", f"DIR={scratch}/course"]
        with psutil.Popen(line, stderr=subprocess.STDOUT, **options) as make:
            assert any(b"is running at" in said for said in make.stdout)
            ours = time.monotonic() - began
            for child in make.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.terminate()
            make.communicate()
        size = int(subprocess.check_output(["du", "-sk", clone / ".venv"]).split()[0]) * 1024 / 1e6

        subprocess.run([sys._base_executable, "-m", "venv", plain], check=True)
        pip = [plain / "bin" / "pip", "install", "--no-cache-dir", "--no-deps", "-r", "requirements.txt"]
        began = time.monotonic()
        subprocess.run(pip, stderr=subprocess.DEVNULL, check=True, **options)
        theirs = time.monotonic() - began
    yield "make start, until JupyterLab is up / pip installing all pins", ours, theirs, "s", 1 / 3
    yield "A learner's .venv / its limit", size, 550, "MB", 1
