"""Classifying, planning and judging, on plain data. Nothing here imports Airflow or runs a job."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
import requests

from hooklab_audit import profile
from hooklab_audit.cassette import Interaction, Recording
from hooklab_audit.examine import examine, judged, survey_of
from hooklab_audit.faults import STRANGER, Context, faults_for
from hooklab_audit.job import comparable
from hooklab_audit.matching import Index
from hooklab_audit.points import POINTS
from hooklab_audit.profile import Profile, Response
from hooklab_audit.report import CannotAudit
from hooklab_audit.run import Attempt, LogLine, Run, Scenario
from hooklab_harness.messages import Reply, Request
from hooklab_harness.wire import Exchange

KEY, SIGNATURE = "made-up-secret-000", "made-up-secret-001"
CHECKS = {check.id: check for check in POINTS}


def asked(line, body=None, **headers):
    method, path = line.split()
    sent = {"authorization": f"Bearer {KEY}"} | {name.replace("_", "-"): value for name, value in headers.items()}
    url = path if "://" in path else f"https://api.test{path}"
    return Request(method, url, sent, b"" if body is None else json.dumps(body).encode())


def graphql(query, **more):
    return asked("POST /graphql", {"query": query, **more})


def got(request, data=None, **headers):
    body = data if isinstance(data, bytes) else json.dumps(data or {"id": 1}).encode()
    return Interaction(request, Reply(200, {name.replace("_", "-"): value for name, value in headers.items()}, body))


def attempt(request, index=0, at=0, fault=0, landed=None):
    reply = Reply(fault or 200, planned=bool(fault))
    return Attempt(Exchange(request, reply, "replayed", at), index, not fault if landed is None else landed)


def surveyed(*interactions, settings=None, **baseline):
    attempts = [attempt(each.request, index) for index, each in enumerate(interactions)]
    run = Run(attempts=attempts, **{"result": "[1]", "credentials": {KEY}, "timeouts": {9}} | baseline)
    return survey_of(Recording(list(interactions), {}), run, settings or Profile())


def verdict(id, survey, fault="503", *attempts, **outcome):
    run = Run(Scenario(fault, 0), list(attempts), **{"credentials": {KEY}} | outcome)
    return judged(CHECKS[id], survey, [run] if attempts else [])


READ, WRITE = asked("GET /orders"), asked("POST /orders", {"name": "a"})


def test_the_points_need_no_airflow():
    script = "import sys, hooklab_audit.examine; assert 'airflow' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "interaction, description",
    [
        (got(READ), "read"),
        (got(asked("POST /authors"), {"token": "invite"}), "write"),
        (got(asked("POST /v1/auth/login"), {"token": "t"}), "token request"),
        (got(asked("POST /t", {"refresh_token": "r"}), {"access_token": "t"}), "token request, one-use"),
        (got(graphql('{ orders(note: "mutation") { id } }')), "read, GraphQL query"),
        (got(graphql("# a query\nmutation Tag { tag { id } }")), "write, GraphQL mutation"),
        (got(graphql("fragment F on O { id } mutation { tag { ...F } }")), "write, GraphQL mutation"),
        (got(graphql("query A { a } mutation B { b }", operationName="A")), "read, GraphQL query"),
        (got(asked("POST /search", {"query": "query about {braces}?"})), "write"),
        (got(asked("POST /o", paypal_request_id="k")), "write, idempotency key paypal-request-id"),
        (got(asked("POST /o", {"ClientToken": "k"})), "write, idempotency key ClientToken"),
        (got(asked("POST /o", {"job": {"requestId": "k"}})), "write, idempotency key requestId"),
        (got(asked("POST /o", x_request_id="trace")), "write"),
        (got(asked("POST /o", {"dedupe_emails": True, "rows": [{"request_id": "r"}]})), "write"),
    ],
)
def test_what_a_request_is_taken_for(interaction, description):
    assert surveyed(interaction).operations[0].description == description


@pytest.mark.parametrize(
    "first, between, last, is_poll",
    [
        (got(READ, {"state": "running"}), [got(asked("GET /logs"))], got(READ, {"state": "done"}), True),
        (got(READ, {"url": None}), [], got(READ, {"url": "/file"}), True),
        (got(READ, {"state": "new"}), [got(WRITE)], got(READ, {"state": "paid"}), False),
        (got(READ, {"scroll": "a", "rows": [1]}), [], got(READ, {"scroll": "b", "rows": []}), False),
        (got(asked("GET /f", range="0-1"), b"ab"), [], got(asked("GET /f", range="2-3"), b"cd"), False),
    ],
)
def test_what_is_a_poll(first, between, last, is_poll):
    assert surveyed(first, *between, last).operations[0].is_poll == is_poll


def test_safe_never_makes_a_mutation_a_read():
    survey = surveyed(got(graphql("mutation { tag }")), settings=Profile(safe=["POST /graphql"]))
    assert survey.operations[0].kind == "write" and CHECKS["write-once"].plan(survey)


def test_a_thousand_requests_are_sampled_and_the_report_says_so():
    pages = [got(asked(f"GET /orders?page={page}")) for page in range(999)]
    survey = surveyed(*pages, got(WRITE))
    assert [each.position for each in survey.sampled] == [0, 499, 998, 999]
    report = examine(survey, lambda survey, scenarios: [Run(each) for each in scenarios])
    assert "999 × GET /orders: read (sampled: faults were played at 3)" in repr(report)


def test_no_point_holds_for_a_fault_that_was_not_met():
    survey = surveyed(got(READ), got(WRITE))
    report = examine(survey, lambda survey, scenarios: [Run(each, stopped="ended its process") for each in scenarios])
    assert [point.id for point in report.points if point.result == "holds"] == ["timeout"]
    assert "recovers" in report.failed and "token-renewal" not in report.failed


def test_a_plan_does_not_depend_on_the_other_points():
    played = []
    for waived in ([], [id for id in CHECKS if id != "secrets"]):
        survey = surveyed(got(READ), got(WRITE), settings=Profile(waive=waived))
        examine(survey, lambda survey, scenarios: played.append(scenarios) or [Run(each) for each in scenarios])
    assert len(set(played[0])) == len(played[0]) and set(played[1]) == set(CHECKS["secrets"].plan(survey))


@pytest.mark.parametrize("seconds, result", [(2, "fails"), (19.5, "holds")])
def test_retry_after(seconds, result):
    attempts = attempt(READ, fault=429), attempt(READ, at=seconds)
    point = verdict("retry-after", surveyed(got(READ)), "rate limit", *attempts)
    assert point.result == result and point.tried == ["rate limit"] * (result == "holds")


@pytest.mark.parametrize("id", ["retry-after", "recovers"])
def test_a_job_that_decides_by_the_audits_own_error_body_is_not_judged(id):
    outcome = {"error": "KeyError", "read_made_up_error": True}
    point = verdict(id, surveyed(got(READ)), "rate limit", attempt(READ, fault=429), **outcome)
    assert (point.result, point.is_open) == ("not tried", id == "recovers") and "profile" in point.why


def test_the_audits_own_error_body_does_not_excuse_a_fault_that_was_not_met():
    met = Run(Scenario("rate limit", 0), [attempt(READ, fault=429)], error="KeyError", read_made_up_error=True)
    assert judged(CHECKS["retry-after"], surveyed(got(READ)), [met, Run(Scenario("rate limit", 0))]).is_open


def test_a_one_use_refresh_token_need_not_be_sent_again():
    survey = surveyed(got(asked("POST /t", {"refresh_token": "r"}), {"access_token": "t"}))
    assert [scenario.fault for scenario in CHECKS["recovers"].plan(survey)] == ["rate limit"]


@pytest.mark.parametrize("first, second, result", [("", "", "fails"), ("a", "b", "fails"), ("a", "a", "holds")])
def test_write_once(first, second, result):
    sent = [asked("POST /orders", idempotency_key=key) for key in (first, second)]
    attempts = attempt(sent[0], fault=504, landed=True), attempt(sent[1])
    assert verdict("write-once", surveyed(got(WRITE)), "504 after the write", *attempts).result == result


def test_gives_up_and_whole_result():
    survey, attempts = surveyed(got(READ)), [attempt(READ, fault=503)]
    assert verdict("gives-up", survey, "503", *attempts, result="[]").result == "fails"
    assert verdict("whole-result", survey, "503", *attempts, result="[]").result == "fails"
    assert verdict("gives-up", survey, "503", *attempts, error="ApiError").result == "holds"
    assert verdict("gives-up", survey, "poll that never finishes", *attempts, stopped="was still").result == "fails"


@pytest.mark.parametrize("is_from_the_client, result", [(False, "fails"), (True, "holds")])
def test_a_signed_url_may_be_requested_and_not_logged(is_from_the_client, result):
    download = asked(f"GET /file?sig={SIGNATURE}")
    logged = [LogLine(f"GET {download.url}", is_from_the_client)]
    point = verdict("secrets", surveyed(got(download), signatures={SIGNATURE}, logged=logged))
    assert point.result == result and SIGNATURE not in point.why


def test_what_the_audit_cannot_see_is_not_green():
    assert verdict("secrets", surveyed(got(READ), hears_logs=False)).is_open
    assert verdict("timeout", surveyed(got(READ), timeouts=set())).is_open
    assert not verdict("write-once", surveyed(got(READ))).is_open


def test_other_host():
    attempts = attempt(READ, fault=302), attempt(replace(READ, url=f"https://{STRANGER}/orders"))
    assert verdict("other-host", surveyed(got(READ)), "redirect to another host", *attempts).result == "fails"


def test_a_short_file_is_tried_only_if_the_profile_names_its_row_count():
    recorded = got(asked("GET /export"), {"rows": 2}), got(asked("GET /file"), b"id\n1\n2\n")
    assert "Not tried: a file" in verdict("whole-result", surveyed(*recorded)).why
    survey = surveyed(*recorded, settings=Profile(row_count="rows"))
    assert Scenario("download with rows missing", 1) in CHECKS["whole-result"].plan(survey)
    with pytest.raises(CannotAudit, match="no recorded response has that field"):
        surveyed(*recorded, settings=Profile(row_count="lines"))


def played(name, interaction, settings=None):
    settings = settings or Profile()
    return faults_for(settings)[name].reply(Context(READ, interaction, interaction.reply, settings, 2_000_000_000))


@pytest.mark.parametrize(
    "recorded, reset",
    [("59", "20"), ("1790000000", "2000000020"), ("1790000000000", "2000000020000"), ("2026-10-01T09:00:00Z", "2033-")],
)
def test_a_429_has_the_recordings_own_rate_limit_headers(recorded, reset):
    headers = played("rate limit", got(READ, X_RateLimit_Remaining="9", X_RateLimit_Reset=recorded)).headers
    assert (headers["Retry-After"], headers["X-RateLimit-Remaining"]) == ("20", "0")
    assert headers["X-RateLimit-Reset"].startswith(reset)


def test_a_profile_gives_the_apis_own_errors(tmp_path):
    text = """
        [rate_limit]
        status = 200
        body = '{"retry_in": {wait}}'
        [[errors]]
        status = 503
        body = '"down"'
        [[errors]]
        status = 200
        body = '{"ok": false}'
    """
    (path := tmp_path / "mín api.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    settings = profile.read(path)
    assert settings.errors[0] == Response(503, '"down"')
    names = ("rate limit", "503", "profile's error 2 (200)")
    assert [played(name, got(READ), settings).json for name in names] == [{"retry_in": 20}, "down", {"ok": False}]


@pytest.mark.parametrize(
    "text, said",
    [
        ("safe = [", "has a mistake"),
        ("saef = []", "no setting saef"),
        ('safe = "POST /a"', "safe must be a list"),
        ("waive = [1]", "each item of waive must be a string"),
        ("[rate_limit]\nstatus = 429", "how long to wait"),
        ("[[errors]]\nbody = ''", r"errors\[1\] needs a status"),
        ("[[errors]]\nstatus = 500\nbdy = ''", r"no setting errors\[1\].bdy"),
        ('[[errors]]\nstatus = 500\nheaders = {A = "b\\nC: d"}', "not a valid header"),
    ],
)
def test_a_profiles_mistake_is_named(tmp_path, text, said):
    (tmp_path / "api.toml").write_text(text)
    with pytest.raises(CannotAudit, match=said):
        profile.read(tmp_path / "api.toml")


def test_a_time_in_a_url_matches_any_time_but_the_same_one_first():
    urls = ["/d/2026-10-01?since=2026-10-01T09:00:00.5%2B00:00", "/d/2026-10-02?since=1790000000", "/d/x?nonce=a"]
    index = Index([got(asked(f"GET {url}")) for url in urls], {"nonce"})
    assert index.candidates(asked("GET /d/2031-01-01?since=2031-01-01T00:00:01Z")) == [0, 1]
    assert index.candidates(asked(f"GET {urls[1]}")) == [1]
    assert index.candidates(asked("GET /d/x?nonce=b")) == [2] and index.candidates(asked("GET /d/y")) == []


def test_rows_inside_an_object_count():
    class Batch:
        def __init__(self, rows, attempts):
            self._rows, self._attempts, self.parts = rows, attempts, [self]

    class Frame:
        iloc, index, columns = None, [0, 0], ["id"]

        def __init__(self, rows):
            self.values = type("Array", (), {"tolist": lambda _: rows})()

    assert comparable(Batch([1, 2], 1)) == comparable(Batch([1, 2], 3)) != comparable(Batch([1], 1))
    assert comparable(Batch([requests.Session()], 1)) == comparable(Batch([requests.Session()], 1))
    assert comparable(Frame([[1], [2]])) != comparable(Frame([[3], [2]]))
