"""A pytest plugin that fails a test if any of its Python processes reaches beyond loopback.

The course's, the audit's and the provider's tests all use it. It needs only pytest.
"""

import os
import runpy
import shutil
import tempfile
from pathlib import Path

import pytest

GUARD = Path(__file__).parent
REPORT = Path(tempfile.mkdtemp(prefix="hooklab-guard-"), "report")
ENVIRONMENT = {"PYTHONPATH": str(GUARD), "GUARD_REPORT": str(REPORT)}


def runs_tests(config):
    """False for pytest-xdist's controller, whose workers must inherit the real environment."""
    return hasattr(config, "workerinput") or not config.getoption("numprocesses", None)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    if runs_tests(session.config):
        os.environ.update(ENVIRONMENT)
        runpy.run_path(str(GUARD / "sitecustomize.py"))


def pytest_unconfigure():
    shutil.rmtree(REPORT.parent, ignore_errors=True)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_call():
    try:
        return (yield)
    finally:
        report = REPORT.read_text() if REPORT.exists() else ""
        REPORT.unlink(missing_ok=True)
        assert not report, f"Something reached beyond loopback:\n{report}"
