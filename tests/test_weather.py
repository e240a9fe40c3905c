"""The weather practice API, and through it the faults that every practice API shares."""

import pytest
import requests

from hooklab.errors import CourseError

ALERT = {"station": "OSL", "below_c": 0}


@pytest.fixture
def call(lab):
    def send(method, path, **options):
        options.setdefault("auth", ("parcels", lab.weather.password))
        return requests.request(method, lab.weather.url + path, **options)

    return send


@pytest.mark.parametrize(
    "method, path, options, status",
    [
        ("GET", "/v1/me", {"auth": None}, 401),
        ("GET", "/v1/me", {"auth": ("parcels", "wrong")}, 401),
        ("POST", "/v1/me", {}, 405),
        ("GET", "/v2/me", {}, 404),
        ("GET", "/v1/stations?limit=101", {}, 400),
        ("GET", "/v1/stations?cursor=", {}, 400),
        ("GET", "/v1/readings?station=OSL&date=20261001", {}, 400),
        ("POST", "/v1/alerts", {"data": ALERT}, 415),
        ("POST", "/v1/alerts", {"json": ALERT | {"below_c": "0"}}, 400),
        ("POST", "/v1/alerts", {"json": ALERT}, 201),
        ("POST", "/v1/alerts", {"data": b"x" * 2_000_001}, 413),
        ("POST", "/v1/subscriptions", {"json": {"station": "OSL", "email": "a@example.com"}}, 415),
    ],
)
def test_statuses(call, method, path, options, status):
    assert call(method, path, **options).status_code == status


def test_faults_queue_in_order(lab, call):
    lab.weather.fail_next(429, retry_after=2, after=1)
    lab.weather.fail_next(502, html=True, times=2)
    responses = [call("GET", "/v1/me") for _ in range(5)]
    assert [response.status_code for response in responses] == [200, 429, 502, 502, 200]
    assert responses[1].headers["Retry-After"] == "2" and responses[2].text.startswith("<html>")


def test_a_drop_does_nothing_but_a_lost_or_late_answer_lands(lab, call):
    lab.weather.drop_next(only="POST")
    lab.weather.lose_next_answer(only="POST")
    lab.weather.slow_next(30, only="POST")
    for error, alerts in [(requests.ConnectionError, 0), (requests.ConnectionError, 1), (requests.ReadTimeout, 2)]:
        with pytest.raises(error):
            call("POST", "/v1/alerts", json=ALERT, timeout=(30, 1))
        assert len(call("GET", "/v1/alerts").json()["alerts"]) == alerts


def test_revocation_and_rate_limit_last_until_recovery(lab, call):
    lab.weather.limit_rate(1, per=600)
    assert [call("GET", "/v1/me").status_code for _ in "abc"] == [200, 429, 429]
    lab.weather.revoke_token()
    assert call("GET", "/v1/me").status_code == 401
    lab.weather.recover()
    assert call("GET", "/v1/me").ok


def test_a_bad_control_names_the_cause(lab):
    with pytest.raises(CourseError, match="400 to 599"):
        lab.weather.fail_next(200)
