"""JsonApiHook, against any JSON API."""

import base64
import copy
import io
import json
import math
import pickle
import re
import socket
import ssl
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path
from urllib.parse import quote

import pytest
import requests
import trustme
from airflow.sdk.exceptions import AirflowException

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
from hooklab_provider.hooks.base import Complaint, Credentials, JsonApiHook
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.hooks.responses import encoded

HOOKS = [JsonApiHook, NotionHook, AmplitudeTaxonomyHook]


@pytest.mark.parametrize("kind", HOOKS)
@pytest.mark.parametrize(
    "status, body, result",
    [
        (200, b'[{"id": 1}]', [{"id": 1}]),
        (200, b"7", 7),
        (202, b"", None),
        (204, b"", None),
        (200, b'\xef\xbb\xbf["\xc3\xb8"]\r\n', ["ø"]),
        (200, rb'["cut \ud83d", "\udce6", "\ud83d\udce6", "\\ud83d"]', ["cut \ufffd", "\ufffd", "📦", r"\ud83d"]),
    ],
)
def test_any_json_or_no_body_is_a_success(service, kind, status, body, result):
    service.replies = [(status, body)]
    assert kind(service.connection(login="key")).request("POST", "x") == result


def test_send_gives_the_whole_response_and_only_request_insists_on_json(service):
    service.replies = [(202, b"Accepted", {"Location": "/jobs/1"})]
    hook = JsonApiHook(service.connection())
    assert hook.send("POST", "jobs").headers["Location"] == "/jobs/1"
    with pytest.raises(ApiError, match="202 to POST jobs: Unexpected response: Accepted"):
        hook.request("POST", "jobs")


def test_numbers_are_floats_unless_decimals_are_asked_for(service):
    service.replies = [(200, b"[99999999999999.99]")]
    assert JsonApiHook(service.connection()).request("GET", "x") == [99999999999999.99]
    assert JsonApiHook(service.connection(), decimals=True).request("GET", "x") == [Decimal("99999999999999.99")]


@pytest.mark.parametrize("number", ["0.00000001", "-0.000000010", "0.00000000", "1.10", "1E+30", "1E-999999999"])
def test_a_decimal_is_written_as_it_was_read(service, number):
    body = f'{{"fees":[{number},7,"1E-8",null]}}'.encode()
    service.replies = [(200, body)]
    assert encoded(JsonApiHook(service.connection(), decimals=True).request("GET", "x")) == body


def test_a_streamed_body_is_left_unread(service):
    service.replies = [(503, {}), (200, b"a,b\n")]
    assert JsonApiHook(service.connection()).send("GET", "file", stream=True).raw.read() == b"a,b\n"


def test_a_body_that_can_be_read_only_once_is_sent_only_once(service):
    service.replies = [(429, {}), (200, {})]
    with pytest.raises(ApiError, match="429"):
        JsonApiHook(service.connection()).request("PUT", "file", data=io.BytesIO(b"rows"), safe=True)
    assert [seen.body for seen in service.seen] == [b"rows"]


# Secrets

QUOTINGS = [
    lambda secret: secret,
    lambda secret: secret[:-5],
    lambda secret: secret[9:],
    lambda secret: quote(secret, safe=""),
]


@pytest.mark.parametrize("kind", HOOKS)
@pytest.mark.parametrize("quoting", QUOTINGS)
def test_no_part_of_a_secret_is_in_an_error_wherever_it_is_quoted(service, kind, quoting):
    password = "0123456789abcdef/+?0123456789ABCDEF"
    hook = kind(service.connection(login="k" * 32, password=password), attempts=1)
    for padding in [*range(140, 420, 13), 9980]:
        for shape in (
            lambda said: said.encode(),
            lambda said: {"note": said},
            lambda said: {"errors": [{"message": said}]},
            lambda said: {"object": "error", "message": said, "code": said, "additional_data": {said: [said]}},
        ):

            def echo(request, shape=shape, padding=padding):
                return 502, shape(f"{'x' * padding} {quoting(request.headers['Authorization'])} {quoting(password)}")

            service.replies = [echo]
            with pytest.raises(ApiError) as raised:
                hook.request("GET", "x")
            told = f"{raised.value} {vars(raised.value)}"
            for secret in (password, service.seen[-1].headers["Authorization"].split()[1]):
                assert not any(secret[start : start + 10] in told for start in range(len(secret) - 9)), told


CALLS = {
    "request": lambda hook, path, query: hook.request("GET", path, params=query),
    "pages": lambda hook, path, query: list(hook.link_pages(path, params=query)),
    "run": lambda hook, path, query: hook.run(path, data=query),
    "session": lambda hook, path, query: hook.get_conn().get(hook.url_from_endpoint(path), params=query),
}


def told(raised):
    return "".join(traceback.format_exception(raised.value)) + repr(raised.value)


@pytest.mark.parametrize("kind", HOOKS)
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_no_secret_in_a_url_is_in_a_connection_error(service, kind, call):
    query = {"appid": "unknown-to-the-hook"}
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        hook = kind(service.connection(login="key", host=f"127.0.0.1:{unlistening.getsockname()[1]}"))
        with pytest.raises(requests.ConnectionError, match="/bot.*/rows.*refused") as raised:
            call(hook, f"bot{service.token}/rows", query)
    assert service.token not in told(raised) and query["appid"] not in told(raised)


def test_no_key_in_a_query_is_in_any_other_error(service):
    hook, key = JsonApiHook(service.connection()), "unknown/to+the=hook"
    service.replies = [lambda request: (404, f"No {request.target} for {request.query['api_key']}".encode())]
    with pytest.raises(ApiError, match="No /rows") as refused:
        hook.request("GET", "rows", params={"api_key": key})
    with pytest.raises(AirflowException, match="404") as ran:
        hook.run("rows", data={"api_key": key})
    with pytest.raises(ValueError, match="parse") as unsent:
        hook.request("GET", f"http://127.0.0.1:port/rows?api_key={key}")
    assert not any("unknown" in told(raised) for raised in (refused, ran, unsent))


def test_an_error_keeps_the_apis_details_and_survives_pickling(service):
    class Hook(JsonApiHook):
        def complaint(self, response, body):
            return Complaint(body["why"], "busy", "Come back.", body) if "why" in body else None

    service.replies = [(200, {"why": "Closed", "until": 9}, {"Retry-After": "4"})]
    with pytest.raises(ApiError, match="^HTTP answered 200 busy to GET x: Closed Come back.$") as raised:
        Hook(service.connection()).request("GET", "x?signature=abc")
    again = pickle.loads(pickle.dumps(raised.value))
    assert (again.message, again.details["until"], again.retry_after) == ("Closed", 9, 4)


class KeyHook(JsonApiHook):
    def sign_in(self, connection):
        return Credentials({"X-Api-Key": connection.password})


def test_credentials_stay_within_their_origin(service, serve):
    elsewhere, hook = serve(), KeyHook(service.connection(extra={"allow_redirects": True}))
    hook.request("GET", f"{service.url}/page/2")
    for link in (f"{elsewhere.url}/x", f"{service.url}@{elsewhere.url[7:]}/x", f"{elsewhere.url}\\@{service.url[7:]}"):
        with pytest.raises(ValueError, match="will not send them"):
            hook.request("GET", link)
    assert elsewhere.seen == [] and service.seen[0].headers["X-Api-Key"] == service.token

    service.replies = [(302, b"", {"Location": f"{elsewhere.url}/moved"})]
    hook.request("GET", "x")
    hook.run("x")
    hook.run(f"{elsewhere.url}/x")
    hook.request("GET", f"{elsewhere.url}/signed", signed_in=False)
    assert len(elsewhere.seen) == 4 and not any(service.token in str(seen.headers) for seen in elsewhere.seen)


def test_a_redirect_raises_unless_it_is_allowed(service):
    service.replies = [(302, b"", {"Location": "/moved"})]
    with pytest.raises(ApiError, match="302"):
        JsonApiHook(service.connection()).request("GET", "x")


# Credentials that expire


def documented(name):
    """A class from the examples in docs/base.md."""
    blocks = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[1] / "docs" / "base.md").read_text(), re.S)
    [source] = [block for block in blocks if f"class {name}(" in block]
    exec(source, names := {})
    return names[name]


@pytest.fixture
def oauth(service):
    """An API that honours only the newest token that it has given out."""
    service.tokens = []

    def answer(request):
        if request.path == "/oauth/token":
            if request.headers["Authorization"] != "Basic " + base64.b64encode(b"me:right-secret").decode():
                return 401, {"error": "invalid_client"}
            service.tokens.append(f"access-token-{len(service.tokens)}")
            return 200, {"access_token": service.tokens[-1], "expires_in": 3600}
        return (200 if request.headers["Authorization"] == f"Bearer {service.tokens[-1]}" else 401), {}

    service.replies = [answer]
    return documented("OAuthHook")(service.connection(login="me", password="right-secret"))


def paths(service):
    return " ".join(seen.path.removeprefix("/oauth") for seen in service.seen)


@pytest.mark.parametrize(
    "fields, lifetime",
    [({"expires_in": 60}, 60), ({"expires_in": "3599"}, 3599), ({}, math.inf)]
    + [({"expires_in": odd}, math.inf) for odd in (None, "", "never", 0, -1, "nan", [])],
)
def test_a_token_reply_may_give_its_lifetime_in_any_way(fields, lifetime):
    credentials = Credentials.from_token_reply({"access_token": "abc", **fields})
    assert (credentials.headers, credentials.lifetime) == ({"Authorization": "Bearer abc"}, lifetime)


@pytest.mark.parametrize(
    "body", [{"accessToken": "t0ken"}, {"access_token": None}, ["t0ken"], b"", b'{"access_token": "t0ken', b"a=t0ken"]
)
def test_a_token_reply_with_no_token_is_named_and_not_quoted(service, body):
    service.replies = [(200, body)]
    with pytest.raises(ApiError, match="no access_token") as raised:
        JsonApiHook(service.connection()).client_credentials("token", "me", "secret")
    assert "t0ken" not in told(raised)


def test_client_credentials_are_form_encoded_in_the_header_or_in_the_form(service):
    service.replies = [(200, {"access_token": "abc"})] * 2 + [lambda request: (400, request.body)]
    hook, client = JsonApiHook(service.connection()), ("my:id", "a+b c%")
    hook.client_credentials("token", *client, fields={"audience": "api", "scope": None})
    hook.client_credentials("token", *client, in_form=True)
    basic, in_form = service.seen
    assert base64.b64decode(basic.headers["Authorization"].split()[1]) == b"my%3Aid:a%2Bb+c%25"
    assert basic.form == {"grant_type": "client_credentials", "audience": "api"}
    assert (in_form.form["client_id"], in_form.form["client_secret"]) == client
    assert "Authorization" not in in_form.headers
    with pytest.raises(ApiError, match=r"client_secret=\*\*\*$"):
        hook.client_credentials("token", *client, in_form=True)


def test_a_token_is_kept_and_renewed_just_before_it_expires(service, oauth, monkeypatch):
    start = time.monotonic()
    for seconds in (0, 3500, 3590):
        monkeypatch.setattr("time.monotonic", lambda seconds=seconds: start + seconds)
        oauth.request("GET", "x")
    assert paths(service) == "/token /x /x /token /x"


def test_threads_that_are_refused_together_renew_once(service, oauth):
    oauth.request("GET", "x")
    service.tokens.append("someone-else's")
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _: oauth.request("POST", "x"), range(8))) == [{}] * 8
    assert paths(service).count("/token") == 2


def test_a_401_is_met_with_one_new_token_and_no_more(service, oauth):
    answer = service.replies[0]
    service.replies = [lambda request: answer(request) if request.path == "/oauth/token" else (401, {})]
    with pytest.raises(ApiError, match="401 to GET x"):
        oauth.request("GET", "x")
    assert paths(service) == "/token /x /token /x"


def test_a_wrong_client_secret_is_tried_once(service, oauth):
    service.connection(login="me", password="wrong-secret")
    with pytest.raises(ApiError, match="401 to POST oauth/token.*invalid_client"):
        oauth.request("GET", "x")
    assert paths(service) == "/token"


def test_a_refused_password_is_sent_again_only_if_it_has_been_rotated(service):
    service.replies = [lambda request: (200 if request.headers["Authorization"] == "Bearer rotated" else 401, {})]
    hook = JsonApiHook(service.connection())
    with pytest.raises(ApiError, match="401"):
        hook.request("GET", "x")
    assert len(service.seen) == 1
    service.connection(password="rotated")
    assert hook.request("GET", "x") == {}


def test_a_new_hosts_password_never_goes_to_the_old_host(service, serve):
    hook, moved = JsonApiHook(service.connection()), serve()
    old_session = hook.get_conn()
    hook.request("GET", "x")
    moved.connection(password="for-the-new-host")
    service.replies = [(401, {})]
    assert hook.request("GET", "x") == {} and len(moved.seen) == 1
    old_session.get(service.url)
    assert not any("for-the-new-host" in str(seen.headers) for seen in service.seen)


# HttpHook's arguments and connection options


@pytest.mark.parametrize("kind", [NotionHook, AmplitudeTaxonomyHook])
def test_http_operator_works_on_the_hooks_own_connection_type(service, kind):
    from airflow.providers.http.operators.http import HttpOperator

    conn_id = service.connection(conn_type=kind.conn_type, login="key")
    operator = HttpOperator(task_id="t", http_conn_id=conn_id, method="PUT", endpoint="x", headers={"X-Mine": "1"})
    assert isinstance(operator.hook, kind) and json.loads(operator.execute({})) == {}
    [seen] = service.seen
    assert (seen.method, seen.headers["X-Mine"]) == ("PUT", "1") and "Authorization" in seen.headers


def test_auth_type_and_adapter(service):
    class Signed(requests.auth.HTTPBasicAuth):
        def __call__(self, request):
            request.headers["X-Signed"] = self.username
            return request

    adapter = requests.adapters.HTTPAdapter()
    hook = JsonApiHook(service.connection(login="me"), auth_type=Signed, adapter=adapter)
    hook.request("GET", "x")
    assert service.seen[0].headers["X-Signed"] == "me" and "Authorization" not in service.seen[0].headers
    assert hook.get_conn().get_adapter(service.url) is adapter


def test_headers_given_to_get_conn_are_sent_by_that_session_alone(service):
    hook = JsonApiHook(service.connection(extra={"client_secret": "mine", "timeout": 5}))
    hook.get_conn(headers={"X-Mine": "1"}).get(service.url)
    hook.run("x", headers={"X-Mine": "2"})
    hook.request("GET", "x")
    assert [seen.headers["X-Mine"] for seen in service.seen] == ["1", "2", None]
    assert not any(seen.headers["client_secret"] or seen.headers["timeout"] for seen in service.seen)


@pytest.mark.parametrize("name", ["proxy", "proxies"])
@pytest.mark.parametrize("shape", [str, lambda url: {"http": url}])
def test_the_connections_proxy_beats_the_environments(service, serve, monkeypatch, name, shape):
    ours, theirs = serve(), serve()
    monkeypatch.setenv("http_proxy", theirs.url)
    hook = JsonApiHook(service.connection(extra={name: shape(ours.url)}))
    hook.request("GET", "x")
    hook.run("x")
    JsonApiHook(service.connection()).request("GET", "x")
    JsonApiHook(service.connection(extra={"trust_env": "false"})).request("GET", "x")
    assert [len(server.seen) for server in (ours, theirs, service)] == [2, 1, 1]


@pytest.mark.filterwarnings("ignore:Unverified HTTPS request")
def test_a_private_authority_and_a_client_certificate(serve, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.configure_trust(tls)
    tls.verify_mode = ssl.CERT_REQUIRED
    trusted, mine = str(tmp_path / "authority.pem"), str(tmp_path / "mine.pem")
    authority.cert_pem.write_to_path(trusted)
    authority.issue_cert("me.test").private_key_and_cert_chain_pem.write_to_path(mine)
    service = serve(tls)

    def ask(**extra):
        return JsonApiHook(service.connection(extra=extra), attempts=1).request("GET", "x")

    monkeypatch.setenv("REQUESTS_CA_BUNDLE", requests.certs.where())
    for extra in ({"verify": trusted}, {"verify_ssl": trusted}, {"verify_ssl": False}):
        assert ask(cert=mine, **extra) == {}
    for extra in ({"cert": mine}, {"verify": trusted}):
        with pytest.raises(requests.ConnectionError):
            ask(**extra)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", trusted)
    assert ask(cert=mine) == {}


def test_an_option_that_it_cannot_honour_is_refused(service):
    with pytest.raises(ValueError, match="SRV record of the connection 'api'"):
        JsonApiHook(service.connection(extra={"srv_lookup": True})).request("GET", "x")


@pytest.mark.parametrize("kind", HOOKS)
def test_a_used_hook_can_be_copied_and_the_copy_holds_no_secret(service, kind):
    service.replies = [(503, {}), (200, {"success": True})]
    hook = kind(service.connection(login="key"))
    hook.request("GET", "x")
    assert copy.deepcopy(hook).request("GET", "x") == {"success": True}
    assert service.token.encode() not in pickle.dumps(hook)
