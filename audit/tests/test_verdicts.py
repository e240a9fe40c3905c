"""No point holds for what the audit did not see, and none fails for what the audit did itself."""

import os
import socket

import pytest

from conftest import CASSETTE, JOBS, interaction, write
from hooklab_audit.points import IDS

pytestmark = pytest.mark.e2e

API = "http://shop.test/api"
READ = [interaction(f"GET {API}/orders", "[1]")]
PAGES = [
    interaction(f"GET {API}/orders", '{"next": "orders?page=2"}'),
    interaction(f"GET {API}/orders?page=2&size=9", "{}"),
]
SIGN_IN = [interaction(f"POST {API}/token", '{"access_token": "first-token", "refresh_token": "second-token"}')]


@pytest.fixture
def audited(command, tmp_path):
    def run(job, interactions, *words, **environment):
        shop = {"conn_type": "http", "host": API, "password": "made-up-secret-000"}
        write(tmp_path / CASSETTE, *interactions, connections={"shop": shop})
        return command(f"{JOBS.with_name('awkward_jobs.py')}:{job}", *words, environment=environment)

    return run


@pytest.mark.parametrize(
    "job, interactions, expected",
    [
        ("logs_an_object_and_returns_it", READ, {"secrets": "fails", "whole-result": "not tried"}),
        ("raises_a_group_after_an_untimed_retry", READ, {"secrets": "fails", "timeout": "fails"}),
        ("dies", READ, dict.fromkeys(("retry-after", "whole-result", "secrets"), "not tried")),
        ("asks_elsewhere_after_a_fault", READ, {"recovers": "not tried"}),
        ("reads_again_by_hand", READ * 2, {"timeout": "not tried"}),
        ("adds_to_a_link", PAGES, {"other-host": "fails"}),
        ("writes_again_at_a_new_url", [interaction(f"POST {API}/orders", "{}")], {"write-once": "fails"}),
        ("signs_in_with_a_form", SIGN_IN, {"other-host": "fails", "secrets": "fails"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_verdict_is_earned(audited, job, interactions, expected):
    done = audited(job, interactions)
    assert {id: done.results.get(id) for id in expected} == expected, done.said


def test_what_the_file_prints_as_it_loads_is_read(audited):
    waived = [f"--waive={id}" for id in IDS if id != "secrets"]
    assert audited("get", READ, *waived, PRINT_AS_IT_LOADS="1").results["secrets"] == "fails"


def test_a_librarys_own_name_for_sleep_is_skipped_too(audited, tmp_path):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "patience.py").write_text("from time import sleep")
    path = os.pathsep.join([os.environ["PYTHONPATH"], str(tmp_path / "site-packages")])
    done = audited("waits_in_a_library", READ, PYTHONPATH=path)
    assert done.returncode == 0 and done.results["retry-after"] == "holds", done.said


def test_a_datagram_stops_the_audit_and_is_not_sent(audited):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        done = audited("sends_a_datagram", READ, PORT=str(listener.getsockname()[1]))
        assert done.returncode == 2 and "asked for the host 127.0.0.1:" in done.stderr
        with pytest.raises(BlockingIOError):
            listener.recv(10)
