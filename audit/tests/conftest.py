"""The audit's own tests. They need no course, and talk only to loopback."""

import base64
import json
import os
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import loopback
import pytest
import trustme
import yaml

JOBS = Path(__file__).with_name("jobs.py")
CASSETTE = "mín kassett.yaml"
SECRET, TOKEN = "real/secret+1234567", "real-access-token-7654321"


def interaction(line, body, **headers):
    method, uri = line.split()
    response = {"status": {"code": 200, "message": "OK"}, "headers": headers, "body": {"string": body}}
    return {"request": {"method": method, "uri": uri, "headers": {}, "body": None}, "response": response}


def write(path, *interactions, **more):
    path.write_text(yaml.safe_dump({"interactions": list(interactions), "version": 1, **more}))


class Shop(BaseHTTPRequestHandler):
    """The "real" service: OAuth, two pages of orders, a search and a write."""

    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(f"{self.command} {self.path}")
        url, given, headers = urlsplit(self.path), self.headers.get("Authorization", ""), {}
        if url.path == "/api/token":
            is_right = given == "Basic " + base64.b64encode(f"shop:{SECRET}".encode()).decode()
            status, body = (200, {"access_token": TOKEN, "expires_in": 3600}) if is_right else (401, {})
            headers = {"Set-Cookie": "session=real-cookie-value; Path=/"}
        elif not any(secret in f"{self.headers} {dict(parse_qsl(url.query))}" for secret in (SECRET, TOKEN)):
            status, body = 401, {}
        elif url.path == "/api/orders" and self.command == "GET":
            status, body = 200, [3] if "page=2" in url.query else [1, 2]
            headers = {} if body == [3] else {"Link": f'<{self.server.url}/api/orders?page=2>; rel="next"'}
        else:
            status, body = 200, {"id": 4}
        content = json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Type": "application/json", "Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def start_shop(tmp_path):
    servers = []

    def start(scheme="http"):
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Shop))
        server.seen, server.url = [], f"{scheme}://127.0.0.1:{server.server_port}"
        connection = {"conn_type": "http", "host": f"{server.url}/api", "login": "shop", "password": SECRET}
        server.environment = loopback.ENVIRONMENT | {"AIRFLOW_CONN_SHOP": json.dumps(connection)}
        if scheme == "https":
            authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            authority.issue_cert("127.0.0.1").configure_cert(tls)
            authority.cert_pem.write_to_path(tmp_path / "shop.pem")
            server.socket = tls.wrap_socket(server.socket, server_side=True)
            server.environment |= dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), str(tmp_path / "shop.pem"))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def command(tmp_path):
    """Run `hooklab-audit` on a job in jobs.py. The result also has `points`, by id."""

    def run(job, *words, environment=(), cassette=CASSETTE):
        usual = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        job = job if ":" in job else f"{JOBS}:{job}"
        line = [sys.executable, "-m", "hooklab_audit", job, "--cassette", cassette, "--json", *words]
        done = subprocess.run(line, cwd=tmp_path, env=usual | dict(environment), capture_output=True, text=True)
        done.points = {point["id"]: point for point in json.loads(done.stdout)["points"]} if done.stdout else {}
        done.results = {id: point["result"] for id, point in done.points.items()}
        unsound = (f"{id}: {each['why']}" for id, each in done.points.items() if each["result"] != "holds")
        done.said = "\n".join([done.stderr, *unsound])
        return done

    return run
