import json
import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
import yaml

import hooklab
import kernels
from hooklab.checking.trial import Trial
from hooklab.sandbox import home
from hooklab_harness.messages import Request
from hooklab_harness.watchdog import Limits, Watchdog

SEED = int(os.environ.get("SEED", "0").split(",")[0])


@pytest.fixture(scope="session")
def sandbox():
    return home.take_over()


@pytest.fixture(autouse=True)
def seeded_checks(monkeypatch):
    monkeypatch.setattr("hooklab.checking.judge.new_seed", lambda: SEED)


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


@pytest.fixture
def t(sandbox, tmp_path_factory):
    """What a check is given: fresh practice APIs, their connections, the wire, and skipped sleeps."""
    from hooklab.sandbox.internals import database

    folder = tmp_path_factory.mktemp("trial")
    trial = Trial(Watchdog(Limits(0)), SEED, folder)
    with database.kept_in(folder / "airflow.db"), trial.staged(), trial.clock.skipping():
        yield trial


@pytest.fixture
def served(user_environment):
    """The first line of `hooklab apis`, while it runs."""
    start = [sys.executable, "-m", "hooklab", "apis"]
    with subprocess.Popen(start, env=user_environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def recordings():
    """Real Notion exchanges, as (request, status, body), from vcrpy cassettes kept outside the project."""
    folder = os.environ.get("NOTION_RECORDINGS")
    if not folder:
        reason = "Skipping the tests on real Notion recordings: set NOTION_RECORDINGS, as provider/docs/notion.md says"
        warnings.warn(reason, stacklevel=1)  # pytest lists warnings unasked, but not the reasons for skips
        pytest.skip(reason)
    paths = sorted(Path(folder).rglob("*.yaml"))
    if not paths:
        pytest.fail(f"NOTION_RECORDINGS is {folder}, which holds no .yaml recordings")
    exchanges = []
    for path in paths:
        for recorded in yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))["interactions"]:
            sent, got = recorded["request"], recorded["response"]
            headers = {name.lower(): values[0] for name, values in sent["headers"].items()}
            request = Request(sent["method"], sent["uri"], headers, (sent["body"] or "").encode())
            status = got.get("status_code") or got["status"]["code"]
            exchanges.append((request, status, json.loads(got.get("content") or got["body"]["string"])))
    return exchanges


@pytest.fixture(scope="class")
def kernel(user_environment_of_session, tmp_path_factory):
    with kernels.started(tmp_path_factory.mktemp("notebooks"), user_environment_of_session) as started:
        yield started
