import subprocess
import sys

import pytest

import hooklab
from hooklab.sandbox import home


@pytest.fixture(scope="session")
def sandbox():
    return home.enter()


@pytest.fixture
def lab(sandbox, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return hooklab.lesson("start-here")


@pytest.fixture
def command(user_environment, tmp_path):
    """Run `hooklab ...` as a user would."""

    def run(*words, cwd=tmp_path):
        line = [sys.executable, "-m", "hooklab", *map(str, words)]
        return subprocess.run(line, cwd=cwd, env=user_environment, capture_output=True, text=True, timeout=240)

    return run
