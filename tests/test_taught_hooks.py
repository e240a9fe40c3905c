"""Every hook that a learner may copy from these lessons reaches a service as HttpHook.run would."""

import json
import re
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests
import trustme

from hooklab import catalog

ANSWER = {"id": 7, "account": "depot", "temp_c": 1}


def run_blocks(text, *names):
    """Run the fenced blocks that define these classes, and return the last class."""
    from airflow.providers.http.hooks.http import HttpHook

    blocks = re.findall(r"^```[^\n]+\n(.*?)^```", text, re.S | re.M)
    space = {"HttpHook": HttpHook, "write": lambda name, source: exec(source, space)}
    for name in names:
        [block] = [block for block in blocks if f"class {name}(" in block]
        exec(re.sub(r"\A%%.*", "", block), space)
    return space[names[-1]]


def taught(number, *names):
    [lesson] = [lesson for lesson in catalog.lessons() if lesson.number == number]
    return run_blocks(lesson.source, *names)


def skeleton():
    return run_blocks((catalog.ROOT / "notebooks/reference.md").read_text(), "MyHook")


def given(exercise_id, name, part="solution"):
    space = {}
    exec(getattr(catalog.exercise(exercise_id), part), space)
    return space[name]


def airflows_own(conn_id):
    from airflow.providers.http.hooks.http import HttpHook

    return HttpHook("GET", conn_id).run("v1/me")


CALLS = {
    "HttpHook.run": airflows_own,
    "skeleton": lambda id: skeleton()(id).whoami(),
    "lesson 05": lambda id: taught("05", "BearerAuth", "WeatherHook")(id).reading("OSL"),
    "lesson 06": lambda id: taught("06", "TaxonomyHook")(id)._request("GET", "v1/me"),
    "lesson 07": lambda id: taught("07", "BearerAuth", "VersionedHook")(id).whoami(),
    "lesson 13": lambda id: taught("13", "WeatherHook")(id).reading("OSL"),
    "lesson 15": lambda id: taught("15", "WeatherHook")(id).report(7),
    "bearer-hook": lambda id: given("bearer-hook", "TokenHook")(id).whoami(),
    "alert-hook": lambda id: given("alert-hook", "AlertHook")(id).get_alert(7),
    "frost-operator": lambda id: given("frost-operator", "StationsHook")(id).temperature("OSL"),
    "frost-operator starter": lambda id: given("frost-operator", "StationsHook", "starter")(id)._request("GET", "v1"),
    "frost-fields": lambda id: given("frost-fields", "FrostHook")(id).is_icy(),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(ANSWER).encode())

    def log_message(self, *args):
        pass


@contextmanager
def serving(tls=None):
    """A loopback server that lists the paths that it was asked for. Without TLS it can stand as a proxy."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths = []
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(params=CALLS)
def call(request, sandbox, monkeypatch):
    """Make one request with a hook, on a connection to `server` with this extra."""

    def call(server, **extra):
        fields = {"conn_type": "http", "host": server.url, "password": "made-up", "extra": {"station": "OSL", **extra}}
        monkeypatch.setenv("AIRFLOW_CONN_DEPOT", json.dumps(fields))
        CALLS[request.param]("depot")

    return call


@pytest.fixture
def authority():
    return trustme.CA()


@pytest.fixture
def authority_file(authority):
    with authority.cert_pem.tempfile() as path:
        yield path


@pytest.fixture
def tls(authority, monkeypatch):
    """A server's side of TLS, signed by an authority that the machine's REQUESTS_CA_BUNDLE does not list."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with trustme.CA().cert_pem.tempfile() as another:
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", another)
        yield context


def test_the_connections_authority_beats_the_machines(call, tls, authority_file):
    with serving(tls) as server:
        call(server, verify=authority_file)
    assert len(server.paths) == 1


def test_the_machines_authority_serves_a_connection_that_names_none(call, tls, authority_file, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", authority_file)
    with serving(tls) as server:
        call(server)
    assert len(server.paths) == 1


def test_an_unknown_authority_is_refused(call, tls):
    with serving(tls) as server, pytest.raises(requests.exceptions.SSLError, match="CERTIFICATE_VERIFY_FAILED"):
        call(server)


def test_the_connections_client_certificate_is_shown(call, tls, authority, authority_file):
    authority.configure_trust(tls)
    tls.verify_mode = ssl.CERT_REQUIRED
    with serving(tls) as server, authority.issue_cert("depot.test").private_key_and_cert_chain_pem.tempfile() as cert:
        call(server, verify=authority_file, cert=cert)
    assert len(server.paths) == 1


def test_the_connections_proxy_beats_the_machines_which_serves_otherwise(call, monkeypatch):
    with serving() as server, serving() as machines, serving() as connections:
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("NO_PROXY", "")
        monkeypatch.setenv("http_proxy", machines.url)
        call(server, proxies={"http": connections.url})
        assert (len(connections.paths), len(machines.paths)) == (1, 0)
        call(server)
    assert (len(connections.paths), len(machines.paths), len(server.paths)) == (1, 1, 0)


@pytest.mark.parametrize(
    "hook_class",
    [
        pytest.param(lambda: taught("15", "WeatherHook"), id="lesson 15"),
        pytest.param(lambda: given("frost-fields", "FrostHook"), id="frost-fields"),
        pytest.param(lambda: given("frost-fields", "FrostHook", "starter"), id="frost-fields starter"),
    ],
)
def test_a_hook_with_its_own_connection_type_serves_http_operator(t, hook_class, monkeypatch):
    from airflow.providers.http.operators.http import HttpOperator
    from airflow.sdk import Connection

    # Lesson 15 runs the same through an installed entry point. Here the hook is handed over directly.
    monkeypatch.setattr(Connection, "get_hook", lambda self, hook_params: hook_class()(self.conn_id, **hook_params))
    conn_id = "weather_token" if hook_class().conn_type == "weather" else "weather"
    body = {"data": '{"station": "OSL", "below_c": 0}', "headers": {"Content-Type": "application/json"}}
    HttpOperator(task_id="alert", http_conn_id=conn_id, endpoint="v1/alerts", **body).execute({})
    assert [alert["station"] for alert in t.weather.alerts.values()] == ["OSL"]
