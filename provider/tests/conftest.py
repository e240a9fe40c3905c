"""The provider's own tests. They need only `pip install ".[test]"`, and talk only to loopback."""

import json
import os
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl, urlsplit

import pytest

# Airflow reads its settings on import, so hide the user's own Airflow before any test module is loaded.
HOME = TemporaryDirectory(prefix="hooklab-provider-tests-")
for variable in [name for name in os.environ if name.startswith("AIRFLOW")]:
    del os.environ[variable]
os.environ["AIRFLOW_HOME"] = HOME.name


@dataclass
class Seen:
    method: str
    target: str
    headers: object
    body: bytes

    path = property(lambda self: urlsplit(self.target).path)
    query = property(lambda self: dict(parse_qsl(urlsplit(self.target).query)))
    form = property(lambda self: dict(parse_qsl(self.body.decode(), keep_blank_values=True)))
    json = property(lambda self: json.loads(self.body))


class Service:
    """A server that gives the replies in `replies`, in order, and the last one from then on.

    A reply is `(status, body)` or `(status, body, headers)`, or a function from the request to one. A body is
    bytes or JSON data. A reply of None closes the connection. `seen` lists the requests.
    """

    token = "tok_Zq81LmXw0Pd7Rk3Vb5Ns9Tc2Hy6Jf4Ga"

    def __init__(self, monkeypatch, tls=None):
        self.replies, self.seen, self._monkeypatch = [(200, {})], [], monkeypatch
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.service, self.server.handle_error = self, lambda *_: None
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def connection(self, conn_id="api", **fields):
        """Define a connection to this server, with `token` as its password. Returns its id."""
        fields = {"conn_type": "http", "host": self.url, "password": self.token} | fields
        self._monkeypatch.setenv(f"AIRFLOW_CONN_{conn_id.upper()}", json.dumps(fields))
        return conn_id


class Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def answer(self):
        service, body = self.server.service, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        service.seen.append(request := Seen(self.command, self.path, self.headers, body))
        reply = service.replies.pop(0) if len(service.replies) > 1 else service.replies[0]
        reply = reply(request) if callable(reply) else reply
        if reply is None:
            self.close_connection = True
            return
        status, body, headers = (*reply, {})[:3]
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Start a Service, with TLS if given an SSLContext."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    started = []

    def start(tls=None):
        started.append(Service(monkeypatch, tls))
        return started[-1]

    yield start
    for service in started:
        service.server.shutdown()
        service.server.server_close()


@pytest.fixture
def service(serve, sleeps):
    return serve()


@pytest.fixture
def sleeps(monkeypatch):
    """The waits that the test skipped."""
    skipped = []
    monkeypatch.setattr("time.sleep", skipped.append)
    return skipped


@pytest.fixture
def live_connection(monkeypatch):
    """Define a connection from the JSON in an environment variable, and return its id. Skips the test without one."""

    def define(variable):
        if not os.environ.get(variable):
            pytest.skip(f"Set {variable} to try a real account; docs/ says how")
        monkeypatch.setenv("AIRFLOW_CONN_LIVE", json.dumps({"conn_type": "http"} | json.loads(os.environ[variable])))
        return "live"

    return define
