"""Whole audits of polling, GraphQL, signed URLs, files and lookups."""

import base64
import json
import os
import pty
import subprocess
import sys

import pytest
import trustme

from conftest import CASSETTE, JOBS, interaction, write
from hooklab_audit.points import IDS

pytestmark = pytest.mark.e2e

FILE, API = JOBS.with_name("real_jobs.py"), "http://shop.test/api"
ORDERS = [interaction(f"GET {API}/orders", "[1]")]
DONE = json.dumps({"state": "done", "url": "https://files.test/a?X-Amz-Signature=4f1c9a7be20d6358aa17"})
REPORT = [interaction(f"GET {API}/report", body) for body in ('{"state": "running"}', DONE)]
EXPORT = [interaction(f"GET {API}/export", '{"rows": 2}'), interaction(f"GET {API}/file", "id\n1\n2\n")]
THROTTLE = "[rate_limit]\nstatus = 200\nbody = '{\"retry_in\": {wait}}'"


@pytest.fixture
def audited(command, tmp_path):
    def run(job, interactions, point, profile=""):
        shop = {"conn_type": "http", "host": API, "password": "made-up-secret-000"}
        write(tmp_path / CASSETTE, *interactions, connections={"shop": shop})
        (tmp_path / "api.toml").write_text(f"waive = {[id for id in IDS if id != point]}\n{profile}")
        return command(f"{FILE}:{job}", "--profile", "api.toml")

    return run


@pytest.mark.parametrize(
    "job, interactions, point, result, profile",
    [
        (
            "swallows_on_a_path_that_begins_another",
            [*ORDERS, interaction(f"GET {API}/orders/summary", "{}")],
            *("gives-up", "fails", ""),
        ),
        ("ignores_graphql_errors", [interaction(f"POST {API}/graphql", '{"data": 1}')], "whole-result", "fails", ""),
        ("polls", REPORT, "gives-up", "fails", ""),
        ("polls_for_a_week", REPORT, "gives-up", "holds", ""),
        ("polls_200_times", REPORT, "gives-up", "holds", ""),
        ("logs_a_signed_url", REPORT, "secrets", "fails", ""),
        ("trusts_a_download", EXPORT, "whole-result", "fails", 'row_count = "rows"'),
        ("waits_as_its_api_says", ORDERS, "retry-after", "holds", THROTTLE),
    ],
    ids=lambda value: value if isinstance(value, str) and "_" in value and "\n" not in value else "",
)
def test_the_verdict(audited, job, interactions, point, result, profile):
    done = audited(job, interactions, point, profile)
    assert (done.results.get(point), done.returncode) == (result, int(result == "fails")), done.said


@pytest.mark.parametrize("job", ["appends_to_a_file", "swallows_a_refused_insert", "removes_a_file"])
def test_a_write_outside_the_sandbox_is_stopped_before_it_happens(audited, tmp_path, job):
    (tmp_path / "rows.txt").write_text("mine")
    done = audited(job, ORDERS, "timeout")
    assert done.returncode == 2 and f"tried to write to {tmp_path.resolve()}/rows." in done.stderr, done.said
    assert (tmp_path / "rows.txt").read_text() == "mine" and not (tmp_path / "rows.db").exists()


def test_a_sound_job_with_awkward_habits_runs(audited):
    headers = {"Set-Cookie": ["a=1; Path=/", "b=2; Path=/"], "content-length": ["5000"]}
    recorded = [
        interaction(f"GET {API}/orders?since=2020-01-01T00%3A00%3A00.123456%2B00%3A00", "[1]"),
        interaction(f"HEAD {API}/file", "", **headers),
        interaction(f"PUT {API}/file", ""),
    ]
    done = audited("has_awkward_habits", recorded, "retry-after")
    assert done.returncode == 0, done.said


def test_polls_by_an_id_reads_side_by_side_and_joined_links_can_be_judged(audited):
    recorded = [
        *(interaction(f"GET {API}/report?requestId=abc", body) for body in ('{"state": "running"}', DONE)),
        *(interaction(f"GET {API}/{path}", '{"next": "/api/d"}') for path in "abcd"),
    ]
    done = audited("has_released_habits", recorded, "other-host")
    assert (done.results.get("other-host"), done.returncode) == ("holds", 0), done.said


def test_a_hex_key_in_the_login_is_a_credential(command, tmp_path):
    key = b"made-up-s000----".hex()
    shop = {"conn_type": "http", "host": API, "login": key}
    write(tmp_path / CASSETTE, interaction(f"GET {API}/orders?api_key={key}", "[1]"), connections={"shop": shop})
    assert command(f"{FILE}:sends_its_login_in_a_url").results["secrets"] == "fails"


def test_an_edited_job_is_told_to_record_again(audited):
    assert "record it again" in audited("polls", ORDERS, "timeout").stderr


def test_keys_keep_their_shape_and_variables_are_replayed(start_shop, command, tmp_path):
    shop, refresh = start_shop(), "real-refresh-token-7654321"
    extra = {"signing_secret": base64.b64encode(os.urandom(32)).decode()}
    extra["private_key"] = trustme.CA().private_key_pem.bytes().decode()
    connection = json.loads(shop.environment["AIRFLOW_CONN_SHOP"]) | {"extra": extra}
    lookups = {"AIRFLOW_CONN_SHOP": json.dumps(connection), "AIRFLOW_VAR_SHOP_REFRESH_TOKEN": refresh}
    lookups["AIRFLOW_VAR_OTHER_PRIVATE_KEY"] = trustme.CA().private_key_pem.bytes().decode()
    waived = [f"--waive={id}" for id in IDS if id != "retry-after"]
    done = command(f"{FILE}:uses_keys_and_variables", "--record", *waived, environment=shop.environment | lookups)
    assert done.returncode == 0 and "stored nothing: shop_refresh_token" in done.stderr, done.said
    text = (tmp_path / CASSETTE).read_text()
    assert not any(secret in text for secret in (refresh, extra["signing_secret"], "PRIVATE KEY"))


def test_recording_stops_at_the_limit(start_shop, command, tmp_path):
    shop = start_shop()
    done = command(f"{FILE}:never_stops", "--record", environment=shop.environment)
    assert done.returncode == 2 and "more than 1000 requests" in done.stderr, done.said
    assert len(shop.seen) == 1000 and not (tmp_path / CASSETTE).exists()


def test_without_a_fork_and_on_a_terminal(tmp_path):
    shop = {"conn_type": "http", "host": API, "password": "made-up-secret-000"}
    write(tmp_path / CASSETTE, *ORDERS, interaction(f"GET {API}/orders/summary", "{}"), connections={"shop": shop})
    script = "from hooklab_harness import forking; forking.AVAILABLE = False; import hooklab_audit.__main__"
    words = [f"{FILE}:swallows_on_a_path_that_begins_another", "--cassette", CASSETTE, "--json"]
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as stderr:
        line = [sys.executable, "-c", script, *words]
        done = subprocess.run(line, cwd=tmp_path, stdout=subprocess.PIPE, stderr=stderr)
        assert b"Playing faults: 1 of " in shown.read(4096)
    failed = [point["id"] for point in json.loads(done.stdout)["points"] if point["result"] == "fails"]
    assert failed == ["recovers", "gives-up", "whole-result"]
