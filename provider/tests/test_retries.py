"""Which responses mean "not now", and how long the hooks wait."""

import pytest

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
from hooklab_provider.hooks.base import JsonApiHook
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.hooks.retries import idempotency_key

NOW = 1790845200  # by the API's clock, which is not ours
DATE = "Thu, 01 Oct 2026 09:00:00 GMT"


@pytest.fixture(params=[JsonApiHook, NotionHook, AmplitudeTaxonomyHook])
def hook(request, service, monkeypatch):
    monkeypatch.setattr("http.server.BaseHTTPRequestHandler.date_time_string", lambda _: DATE)
    return request.param(service.connection(login="key"))


def spent(reset, prefix="X-RateLimit-"):
    return {f"{prefix}Remaining": 0, f"{prefix}Reset": reset}


@pytest.mark.parametrize(
    "status, headers",
    [
        (403, {"Retry-After": 90}),
        (403, spent(NOW + 90)),
        (429, spent((NOW + 90) * 1000, "X-Rate-Limit-")),
        (429, spent(90, "RateLimit-")),
        (429, spent("2026-10-01T09:01:30Z")),
        (429, {"X-RateLimit-Reset": NOW + 90}),
        (429, {"Retry-After": 90, **spent(NOW + 3600)}),
    ],
)
def test_a_rate_limit_is_waited_out_even_by_a_write(service, hook, sleeps, status, headers):
    service.replies = [(status, {}, headers), (200, [1])]
    assert hook.request("POST", "x") == [1]
    assert [int(sleep) for sleep in sleeps] == [90]


@pytest.mark.parametrize(
    "headers", [spent(NOW - 5), spent("soon"), {"X-RateLimit-Remaining": 7, "X-RateLimit-Reset": NOW + 3600}]
)
def test_a_reset_that_is_past_unreadable_or_for_another_limit_leads_to_backoff(service, hook, sleeps, headers):
    service.replies = [(429, {}, headers), (200, [1])]
    assert hook.request("GET", "x") == [1]
    assert [int(sleep) for sleep in sleeps] == [1]


@pytest.mark.parametrize(
    "status, headers, retry_after",
    [
        (403, {}, None),
        (403, {"X-RateLimit-Remaining": 7, "X-RateLimit-Reset": NOW + 90}, None),
        (403, {"X-RateLimit-Reset": NOW + 90}, None),
        (404, spent(NOW + 90), None),
        (403, spent(NOW + 301), 301),
        (409, {}, None),
    ],
)
def test_another_refusal_or_a_long_wait_raises_at_once(service, hook, sleeps, status, headers, retry_after):
    service.replies = [(status, {}, headers)]
    with pytest.raises(ApiError) as raised:
        hook.request("GET", "x")
    assert (raised.value.retry_after, len(service.seen), sleeps) == (retry_after, 1, [])


@pytest.mark.parametrize("name", ["Idempotency-Key", "x-idempotency-key", "PayPal-Request-Id"])
def test_a_409_is_retried_under_the_same_idempotency_key(service, hook, name):
    service.replies = [(409, {}), (409, {}), (201, [1])]
    assert hook.request("POST", "x", headers={name: "k-1"}) == [1]
    assert [seen.headers[name] for seen in service.seen] == ["k-1"] * 3


def test_outside_a_task_each_idempotency_key_is_new():
    assert idempotency_key("x") != idempotency_key("x")
