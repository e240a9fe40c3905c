"""Signatures, keys in a query string, and an API's own way of asking for a wait."""

from itertools import count

import pytest

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import Credentials, JsonApiHook
from hooklab_provider.hooks.pagination import NextUrl


class SignedHook(JsonApiHook):
    def sign_in(self, connection):
        stamps = count()

        def sign(request):
            request.headers["X-Signature"] = f"{next(stamps)} {request.path_url} {request.body}"

        return Credentials.signing(sign)


class QueryHook(JsonApiHook):
    def sign_in(self, connection):
        return Credentials.in_query("k", connection.password)


class ThrottledHook(JsonApiHook):
    def asked_wait(self, response, body):
        return body.get("wait")


def test_each_attempt_is_signed_again_and_the_secret_is_never_sent(service):
    service.replies = [(503, {}), (200, {})]
    SignedHook(service.connection(login="id")).request("POST", "rows", params={"a": 1}, data="x", safe=True)
    assert [seen.headers["X-Signature"] for seen in service.seen] == ["0 /rows?a=1 x", "1 /rows?a=1 x"]
    assert not any(seen.headers["Authorization"] for seen in service.seen)


@pytest.mark.parametrize("hook", [SignedHook, QueryHook])
def test_a_redirect_is_authenticated_at_home_and_not_elsewhere(service, serve, hook):
    other = serve()
    service.replies = [(302, {}, {"Location": "/moved"}), (302, {}, {"Location": f"{other.url}/file"})]
    hook(service.connection()).send("GET", "rows", allow_redirects=True)
    at_home, [elsewhere] = service.seen[1], other.seen
    assert "/moved" in at_home.headers.get("X-Signature", "") or at_home.query == {"k": service.token}
    assert (elsewhere.target, elsewhere.headers["X-Signature"]) == ("/file", None)


def test_a_key_is_in_each_query_once_and_in_no_error(service):
    links = ["?p=2", f"?p=3&k={service.token}"]
    service.replies = [*((200, {"rows": [], "next": link}) for link in links), (400, {"bad": service.token})]
    with pytest.raises(ApiError) as raised:
        list(QueryHook(service.connection()).paginate("rows", NextUrl("next"), "rows"))
    assert [seen.target.count(service.token) for seen in service.seen] == [1, 1, 1]
    assert service.token not in str(raised.value)


def test_a_wait_inside_a_200_is_obeyed_even_for_a_write(service, sleeps):
    service.replies = [(200, {"wait": 12}), (200, {"wait": 0}), (200, {"id": 1})]
    assert ThrottledHook(service.connection()).request("POST", "rows", json={}) == {"id": 1}
    assert len(sleeps) == 2 and 12 <= sleeps[0] < 13


@pytest.mark.parametrize("seconds, attempts", [(1, 5), (3600, 1)])
def test_a_wait_that_never_ends_or_is_too_long_raises(service, seconds, attempts):
    service.replies = [(200, {"wait": seconds})]
    with pytest.raises(ApiError):
        ThrottledHook(service.connection()).request("GET", "rows")
    assert len(service.seen) == attempts
