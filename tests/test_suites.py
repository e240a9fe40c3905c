"""Each of the three test suites, as the Makefile runs it, has the loopback guard and a time limit."""

import shlex
import shutil
import subprocess
import sys

import pytest

from hooklab import catalog

# Raising the audit event by hand tries the guard without opening a socket.
TESTS = """
import contextlib, subprocess, sys, threading

LOOK_UP = "import sys; sys.audit('socket.getaddrinfo', 'elsewhere.example', 443, 0, 0, 0)"

def test_here():
    with contextlib.suppress(OSError):
        exec(LOOK_UP)

def test_in_a_child():
    subprocess.run([sys.executable, "-c", LOOK_UP])

def test_on_loopback():
    exec(LOOK_UP.replace("elsewhere.example", "127.0.0.1"))

def test_a_timer_runs(request):
    [timer] = [thread for thread in threading.enumerate() if thread.name.endswith(request.node.nodeid)]
    assert timer.interval == 300
"""


@pytest.mark.parametrize("line, suite", [(0, "provider/tests"), (1, "audit/tests"), (2, "tests")])
def test_a_suite_is_guarded_and_limited(real_environment, tmp_path, line, suite):
    shutil.copytree(catalog.ROOT / "audit/tests/guard", tmp_path / "audit/tests/guard")
    (tmp_path / suite).mkdir(parents=True, exist_ok=True)
    (tmp_path / suite / "test_sample.py").write_text(TESTS)
    shutil.copy((catalog.ROOT / suite).with_name("pyproject.toml"), (tmp_path / suite).parent)
    make = ["make", "--silent", "--dry-run", "--old-file=install", "test"]
    _, *words = shlex.split(subprocess.check_output(make, cwd=catalog.ROOT, text=True).splitlines()[line])

    command = [sys.executable, "-m", "pytest", *words, "-n0", "-rfp", "--color=no"]
    done = subprocess.run(command, cwd=tmp_path, env=real_environment, capture_output=True, text=True)

    assert "2 failed, 2 passed" in done.stdout, done.stdout + done.stderr
    for name in ("test_here", "test_in_a_child"):
        assert f"FAILED {suite}/test_sample.py::{name}" in done.stdout
    assert "Something reached beyond loopback" in done.stdout
