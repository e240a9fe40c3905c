"""Every test, notebooks included, runs on a machine set up to go wrong.

Its user has an Airflow of their own, a proxy and a .netrc. The stored outputs were built without
any of them. A test fails if it touches one, or if any of its processes reaches beyond loopback.
"""

import os
import shutil
import socket
import tempfile
import threading
from pathlib import Path
from types import MappingProxyType

import loopback
import nbval.kernel
import pytest

from hooklab.authoring.build import ALL_REPLAYED
from hooklab.views.timeline import MEASURED

USER = Path(tempfile.mkdtemp(prefix="hooklab-test-user-"))
OWN_AIRFLOW = USER / "airflow"
REAL_ENVIRONMENT = dict(os.environ)
USER_ENVIRONMENT = {}
SECONDS = {"soak": 3600, "e2e": 1200}  # the time limit by marker; pyproject.toml has it for the rest


def trap_proxy():
    """A proxy that only reports who used it. It also catches curl, which the guard cannot see."""
    listener = socket.create_server(("127.0.0.1", 0))

    def report():
        while True:
            with listener.accept()[0] as client, loopback.REPORT.open("a") as file:
                print("proxy", client.recv(100), file=file)

    threading.Thread(target=report, daemon=True).start()
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


def pytest_sessionstart(session):
    if loopback.runs_tests(session.config):
        move_in()


def move_in():
    (OWN_AIRFLOW / "config").mkdir(parents=True)
    (OWN_AIRFLOW / "config" / "airflow_local_settings.py").write_text("raise SystemExit('the wrong Airflow')\n")
    (USER / ".netrc").write_text("default login netrc-user password netrc-password\n")
    for name in [name for name in os.environ if name.lower() == "no_proxy" or name.startswith("XDG_")]:
        del os.environ[name]
    os.environ.update(
        dict.fromkeys(("HTTPS_PROXY", "HTTP_PROXY", "https_proxy", "http_proxy"), trap_proxy()),
        HOME=str(USER),
        TMPDIR=str(USER),
        AIRFLOW_HOME=str(OWN_AIRFLOW),
        AIRFLOW__DATABASE__SQL_ALCHEMY_CONN=f"sqlite:///{OWN_AIRFLOW}/own.db",
        AIRFLOW_CONN_WEATHER="http://own:secret@127.0.0.1:1",
        AIRFLOW_CONN_HTTP_DEFAULT="http://127.0.0.1:1",
    )
    USER_ENVIRONMENT.update(os.environ)

    # nbval would start its kernels in notebooks/, in this process's environment. Give each a learner's instead.
    start = nbval.kernel.start_new_kernel
    nbval.kernel.start_new_kernel = lambda **options: start(
        **options | {"cwd": tempfile.mkdtemp(dir=USER), "env": USER_ENVIRONMENT}
    )


def pytest_unconfigure():
    shutil.rmtree(USER, ignore_errors=True)


@pytest.fixture(scope="session")
def user_environment_of_session():
    return USER_ENVIRONMENT


@pytest.fixture
def user_environment():
    """The environment described above, which this process loses once it enters the sandbox."""
    return dict(USER_ENVIRONMENT)


@pytest.fixture(scope="session")
def real_environment():
    """The environment that pytest was started in, for the tests that install packages."""
    return MappingProxyType(REAL_ENVIRONMENT)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
            item.parent.last_cell, item.parent.sanitize_patterns[MEASURED] = item, ""
        elif item.path.parent.name == "e2e":
            item.add_marker(pytest.mark.e2e)
            if not item.get_closest_marker("xdist_group"):  # one worker takes these in turn, as each is many processes
                item.add_marker(pytest.mark.xdist_group("servers"))
        if limits := [seconds for marker, seconds in SECONDS.items() if item.get_closest_marker(marker)]:
            item.add_marker(pytest.mark.timeout(max(limits)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    if getattr(item.parent, "last_cell", None) is item:
        reply = item.parent.kernel.kc.execute_interactive(ALL_REPLAYED, silent=True, timeout=60)["content"]
        assert reply["status"] == "ok", reply.get("evalue")
    assert sorted(path.name for path in OWN_AIRFLOW.rglob("*")) == ["airflow_local_settings.py", "config"]
    return result
