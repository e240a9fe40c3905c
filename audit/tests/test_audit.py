import gzip
import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from conftest import CASSETTE, JOBS, SECRET, TOKEN, interaction, write
from hooklab_audit import CannotAudit, audit
from hooklab_audit.job import comparable
from hooklab_audit.points import IDS, POINTS
from hooklab_audit.report import Point, Report

ALL_HOLD = dict.fromkeys(IDS, "holds")
LESSONS = {point.id: point.lesson for point in POINTS}


@pytest.fixture
def recorded(tmp_path):
    """The sync job's cassette, as `--record` leaves it."""
    api = "http://shop.test/api"
    write(
        tmp_path / CASSETTE,
        interaction(f"POST {api}/token", '{"access_token": "scrubbed"}'),
        interaction(f"GET {api}/orders", "[1, 2]", Link=[f'<{api}/orders?page=2>; rel="next"']),
        interaction(f"GET {api}/orders?page=2", "[3]"),
        interaction(f"POST {api}/orders", '{"id": 4}'),
        connections={"shop": {"conn_type": "http", "host": api, "login": "shop", "password": "made-up-secret-000"}},
    )


@pytest.mark.e2e
@pytest.mark.parametrize(
    "library, scheme", [("requests", "https"), ("httpx", "https"), ("aiohttp", "https"), ("aiohttp", "http")]
)
def test_a_sound_hook_is_recorded_once_and_holds_every_point(start_shop, command, tmp_path, library, scheme):
    shop = start_shop(scheme)
    done = command("sync", "--record", environment=shop.environment | {"LIBRARY": library})
    assert (done.returncode, done.results) == (0, ALL_HOLD), done.said
    assert shop.seen == ["POST /api/token", "GET /api/orders", "GET /api/orders?page=2", "POST /api/orders"]
    text = (tmp_path / CASSETTE).read_text()
    assert not any(secret in text for secret in (SECRET, TOKEN, "real-cookie", "c2hvcDpyZWFs"))

    again = command("sync", "--record", environment=shop.environment)
    assert again.returncode == 2 and "never overwritten" in again.stderr
    assert (tmp_path / CASSETTE).read_text() == text and len(shop.seen) == 4


@pytest.mark.e2e
@pytest.mark.parametrize(
    "flaws, failed, library",
    [
        ("no-timeout impatient in-log", {"timeout", "retry-after", "secrets"}, "requests"),
        ("no-timeout repeats-writes", {"timeout", "write-once"}, "httpx"),
        ("no-timeout no-renewal printed", {"timeout", "token-renewal", "secrets"}, "aiohttp"),
        ("no-retry follows-links in-error", {"recovers", "other-host", "secrets"}, "requests"),
        ("endless own-header in-other-log", {"gives-up", "other-host", "secrets"}, "requests"),
        ("swallows new-key", {"gives-up", "whole-result", "write-once"}, "requests"),
        ("in-url same-key", {"secrets"}, "requests"),
    ],
)
def test_each_flaw_fails_its_own_point_and_no_other(recorded, command, flaws, failed, library):
    done = command("sync", environment={"FLAWS": flaws, "LIBRARY": library})
    assert (done.returncode, done.results) == (1, ALL_HOLD | dict.fromkeys(failed, "fails")), done.said
    for id in failed:
        assert " → " in done.points[id]["why"] and f"lesson {LESSONS[id]}" in done.points[id]["why"]
    assert "made-up-secret" not in done.stdout


def test_safe_and_waived_from_python(recorded, tmp_path, monkeypatch):
    monkeypatch.setenv("FLAWS", "repeats-writes impatient")
    report = audit(f"{JOBS}:sync", tmp_path / CASSETTE, safe=["POST /*/orders"], waive=["retry-after"])
    assert report.failed == [] and [report[id].result for id in ("write-once", "retry-after")] == ["not tried"] * 2
    with pytest.raises(CannotAudit, match="matches no request.*POST /"):
        audit(f"{JOBS}:sync", tmp_path / CASSETTE, safe=["POST orders"])
    with pytest.raises(CannotAudit, match="%%writefile"):
        audit(lambda: 1, tmp_path / CASSETTE)


def test_an_ordinary_cassette_needs_no_connection_and_the_service_hears_nothing(start_shop, command, tmp_path):
    shop = start_shop()
    script = f"import vcr, runpy\nwith vcr.use_cassette({CASSETTE!r}, filter_headers=['authorization', 'x-key']):\n"
    script += f"    runpy.run_path({str(JOBS)!r})['nothing_back']()"
    environment = shop.environment | {"AIRFLOW_HOME": str(tmp_path / "home")}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True, capture_output=True)
    done = command("nothing_back", environment=shop.environment)
    untried = {id for id, result in done.results.items() if result == "not tried"}
    assert untried == {"whole-result", "write-once", "token-renewal"}, done.said
    assert done.results["recovers"] == "fails" and shop.seen == ["GET /api/orders"]


@pytest.fixture
def one_read(tmp_path):
    zipped = interaction("GET https://shop.test/orders", gzip.compress(b"[1]"), **{"Content-Encoding": ["gzip"]})
    write(tmp_path / CASSETTE, zipped)
    text = (tmp_path / CASSETTE).read_text()
    (tmp_path / CASSETTE).write_text(text, encoding="utf-8-sig", newline="\r\n")


@pytest.mark.e2e
@pytest.mark.parametrize(
    "job, said",
    [
        ("to_the_warehouse", "asked for the connection 'warehouse'"),
        ("with_a_variable", "asked for the Variable 'depot'"),
        ("to_another_host", "asked for the host 127.0.0.1:"),
        ("random_result", "differs from one clean replay to the next"),
        ("sync", "does not replay its recording"),
        ("missing", "defines no function missing"),
    ],
)
def test_a_job_that_cannot_be_audited_gets_the_cause(one_read, start_shop, command, job, said):
    other = start_shop()
    real = {"AIRFLOW_CONN_WAREHOUSE": other.url, "AIRFLOW_VAR_DEPOT": "Oslo", "OTHER_HOST": other.url}
    done = command(job, environment=real)
    assert (done.returncode, done.stdout, other.seen) == (2, "", []) and said in done.stderr, done.stderr


@pytest.mark.parametrize(
    "content, said",
    [
        (None, "There is no cassette"),
        ("", "is damaged"),
        ("interactions: [{request: {}}]", "is damaged"),
        ("interactions: !!python/object/apply:os.getcwd []", "is damaged"),
        ("interactions: []", "holds 0 requests"),
        (json.dumps({"interactions": [{}] * 1001}), "from 1 to 1000"),
        ("#" * 10_000_001, "over 10 MB"),
    ],
    ids=range(7),
)
def test_a_bad_cassette_gets_the_cause(command, tmp_path, content, said):
    if content is not None:
        (tmp_path / CASSETTE).write_text(content)
    done = command("sync")
    assert done.returncode == 2 and said in done.stderr and len(done.stderr.splitlines()) == 1


def test_a_recording_that_fails_saves_nothing_and_shows_no_secret(start_shop, command, tmp_path):
    (tmp_path / "job.py").write_text(
        "from airflow.providers.http.hooks.http import HttpHook\n"
        "def job(): raise ValueError(HttpHook.get_connection('shop').password)"
    )
    done = command("job.py:job", "--record", environment=start_shop().environment)
    assert done.returncode == 2 and "ValueError: ***" in done.stderr and not (tmp_path / CASSETTE).exists()


def test_a_reports_text_stays_text():
    html = Report([Point("secrets", "fails", "<b>\n<script>")])._repr_html_()
    assert "&lt;b&gt;" in html and "<script" not in html


def test_an_sdks_response_can_be_compared():
    assert comparable(SimpleNamespace(status_code=200, body="a")) != comparable(SimpleNamespace(status_code=200))
