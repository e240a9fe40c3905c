"""What both hooks promise."""

import email.utils
import socket
import time

import pytest
import requests

from hooklab import catalog
from hooklab.checking.judge import judge_source


@pytest.fixture(params=["notion", "amplitude"])
def kind(request, t, hooks):
    class Kind:
        name, api, hook = request.param, getattr(t, request.param), hooks[request.param]

        def connected(self, **fields):
            usual = {"host": t.host(self.name), **self.api.connections[self.name]}
            return self.hook(t.connection("mine", **usual | fields))

        def read(self, hook):
            return hook.whoami() if self.name == "notion" else hook.list_categories()

        def write(self, hook):
            return hook.create_page(self.api.plan.id, {}) if self.name == "notion" else hook.create_category("New")

    return Kind()


def test_the_constructor_looks_nothing_up(kind, t):
    assert kind.hook().http_conn_id == f"{kind.name}_default" and t.lookups == []


def test_airflow_knows_the_connection_type(kind):
    from airflow.sdk import BaseHook

    kind.connected(conn_type=kind.name)
    hook = BaseHook.get_hook("mine")
    assert type(hook) is kind.hook and hook.test_connection()[0]


@pytest.mark.parametrize(
    "fields, url",
    [
        ({"host": "a.test"}, "https://a.test/x"),
        ({"host": "a.test", "schema": "http", "port": 81}, "http://a.test:81/x"),
        ({"host": "https://a.test/base/", "port": 81}, "https://a.test:81/base/x"),
        ({"host": "127.0.0.1", "port": 81}, "http://127.0.0.1:81/x"),
    ],
)
def test_addresses(kind, fields, url):
    assert kind.connected(**fields).url_from_endpoint("/x") == url


def test_with_no_host_it_is_the_real_one_over_https(kind):
    us, eu = {
        "notion": ["https://api.notion.com/"] * 2,
        "amplitude": ["https://amplitude.com/", "https://analytics.eu.amplitude.com/"],
    }[kind.name]
    assert kind.connected(host="", schema="http").url_from_endpoint("") == us
    assert kind.connected(host="", extra={"region": "EU"}).url_from_endpoint("") == eu


def test_one_session_with_a_timeout_and_no_extras_as_headers(kind, t):
    hook = kind.connected(extra={"timeout": "7", "client_secret": "mine", "page_size": 50})
    kind.read(hook)
    hook.run("x", extra_options={"check_response": False})
    assert t.lookups == ["mine"] and hook.get_conn() is hook.get_conn() and set(t.read_timeouts) == {7}
    assert not any({"client_secret", "page_size", "timeout"} & set(sent.request.headers) for sent in t.wire)
    kind.read(kind.connected())
    assert t.read_timeouts[-1] == 30


@pytest.mark.parametrize(
    "fields", [{"password": ""}, {"password": "a\nb"}, {"extra": {"timeout": 0}}, {"schema": "v1"}]
)
def test_a_bad_connection_is_named_before_any_request(kind, t, fields):
    with pytest.raises(ValueError, match="connection 'mine'|timeout"):
        kind.read(kind.connected(**fields))
    assert t.wire == []


def test_it_waits_as_long_as_retry_after_says(kind, t):
    kind.api.fail_next(429, retry_after=email.utils.formatdate(time.time() + 61, usegmt=True))
    kind.api.fail_next(429, retry_after=17)
    kind.write(kind.connected())
    assert t.wire[1].at - t.wire[0].at >= 50 and t.wire[2].at - t.wire[1].at >= 17


def test_a_very_long_wait_is_left_to_the_task(kind, t, errors):
    kind.api.fail_next(429, retry_after=3600)
    with pytest.raises(errors.ApiError) as raised:
        kind.read(kind.connected())
    assert raised.value.retry_after == 3600 and t.clock.sleeps == []


@pytest.mark.parametrize("fault", [("fail_next", 500), ("fail_next", 504), ("drop_next",), ("lose_next_answer",)])
def test_only_a_safe_request_is_repeated(kind, t, errors, fault):
    getattr(kind.api, fault[0])(*fault[1:], times=None)
    for call, sent in ((kind.write, 1), (kind.read, 6)):
        with pytest.raises((errors.ApiError, requests.ConnectionError)):
            call(kind.connected())
        assert len(t.wire) == sent


def test_a_write_that_never_left_is_repeated(kind, t):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        with pytest.raises(requests.ConnectionError):
            kind.write(kind.connected(host="127.0.0.1", port=unlistening.getsockname()[1]))
    assert len(t.clock.sleeps) == 4


def test_a_slow_answer_times_out_and_is_asked_for_again(kind, t):
    kind.api.slow_next(30)
    assert kind.read(kind.connected(extra={"timeout": 1})) and len(t.wire) >= 2


def test_errors_carry_the_apis_words_and_no_secret(kind, t, errors):
    from hooklab.sandbox.internals.masking import masked

    kind.api.fail_next(502, html=True)
    kind.api.revoke_token()
    with pytest.raises(errors.ApiError, match="API token is invalid|Invalid API/Secret Key") as raised:
        kind.read(hook := kind.connected())
    assert len(t.wire) == 2 and "502 Bad Gateway" in t.log[0]
    credential = t.wire[0].request.headers["authorization"].split()[1]
    assert masked(credential) == "***" and "***" not in str(t.log)
    assert not any(secret in f"{raised.value} {t.log} {hook!r}" for secret in (credential, *t.secrets))


@pytest.mark.parametrize(
    "id, source",
    [
        ("notion-rows", "from hooklab_provider.hooks.notion import NotionHook"),
        ("amplitude-event", "from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook as AmplitudeHook"),
    ],
)
def test_it_passes_its_exercise(sandbox, id, source):
    verdict = judge_source(catalog.exercise(id), source)
    assert verdict.status == "passed", verdict.message
