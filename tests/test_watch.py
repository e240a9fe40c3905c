"""`hooklab.watch`, in real kernels, against a server on loopback that stands for the user's own API."""

import base64
import html
import json
import random
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, quote_plus

import pytest
from requests.utils import requote_uri
from yarl import URL

import kernels
from hooklab.network.observer import MAX_KEPT, Observation
from hooklab.views.wire import wire
from hooklab_harness.secrets import Secrets
from hooklab_harness.wire import masked

PASSWORD = 'hush pa/ss&"wörd+hush'
ISSUED = {"access_token": "hush-token", "file": "https://files.example.test/a?X-Amz-Signature=hush-signed&part=7"}
CLIENTS = {  # each sends a request, and gives the text of its answer
    "requests": "requests.request({0}, data={1}).text",
    "httpx": "httpx.request({0}, content={1}, follow_redirects=True).text",
    "httpx async": "(await httpx.AsyncClient().request({0}, content={1}, follow_redirects=True)).text",
    "aiohttp": "await (await session.request({0}, data={1})).text()",
}
each_client = pytest.mark.parametrize("client", CLIENTS)


class OwnApi(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.headers.get("Transfer-Encoding"):
            sent = b"".join(iter(self.rfile.readline, b"0\r\n")) + self.rfile.readline()
        else:
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers, body = 200, [], b"got " + sent
        if self.path == "/token":
            body = json.dumps(ISSUED).encode()
            headers = [("Set-Cookie", f"{name}=hush-cookie-{name}; Path=/") for name in "ab"]
            headers += [("X-Auth-Token", "hush-header"), ("Link", "<https://example.test/?sig=hush-link>")]
        elif self.path == "/moved":
            status, headers = 307, [("Location", "/here")]
        elif self.path == "/large":
            body = b"row, " * 200_000
        elif self.path == "/whoami":
            body = self.headers["Authorization"].encode()
        self.send_response(status)
        for header in [*headers, ("Content-Length", len(body) + (self.path == "/cut"))]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def port():
    with ThreadingHTTPServer(("127.0.0.1", 0), OwnApi) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture(scope="module")
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(scope="module")
def own(user_environment_of_session, tmp_path_factory, port):
    extra = {"api_key": "hush-key", "passphrase": "hush-phrase", "region": "north"}
    mine = {"conn_type": "http", "host": "127.0.0.1", "port": port, "login": "me", "password": PASSWORD, "extra": extra}
    environment = user_environment_of_session | {
        "AIRFLOW_CONN_MINE": json.dumps(mine),
        "AIRFLOW_CONN_HOSTLESS": json.dumps({"conn_type": "http", "password": "hush-hostless"}),
        "AIRFLOW_CONN_BROKEN": '{"password": "hush',
        "AIRFLOW_VAR_COLOUR": "teal",
        "AIRFLOW__SECRETS__BACKEND": "their.own.Backend",
        "no_proxy": "127.0.0.1,localhost",
    }
    with kernels.started(tmp_path_factory.mktemp("own"), environment) as kernel:
        kernel.run("import os, psutil, hooklab")
        kernel.run("def listening(): return {c.laddr for c in psutil.Process().net_connections() if not c.raddr}")
        first = "before, ports_before = dict(os.environ), listening(); lab = hooklab.watch('mine')"
        assert kernel.run(f"{first}; url = 'http://127.0.0.1:{port}'") == ""
        assert kernel.run("import aiohttp, httpx, requests; session = aiohttp.ClientSession()") == ""
        yield kernel


def send(kernel, client, url, body="b'hello'"):
    return kernel.run("print(" + CLIENTS[client].format(f"'POST', {url}", body) + ")")


def test_only_airflows_settings_change_and_no_practice_api_starts(own):
    changed = own.run("print(*{name for name, _ in before.items() ^ os.environ.items()})").split()
    assert {name for name in changed if not name.startswith(("AIRFLOW__", "_AIRFLOW"))} <= {"AIRFLOW_HOME", "PATH"}
    assert {"AIRFLOW__SECRETS__BACKEND", "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"} <= set(changed)
    assert own.run("listening() == ports_before") == "True"
    names = own.run("print(*[name for name in dir(lab) if name[0] != '_'])")
    assert names == "fails folder log run timeline wire"
    netrc = base64.b64encode(b"netrc-user:netrc-password").decode()
    assert own.run("print(requests.get(url + '/whoami').text)") == f"Basic {netrc}"


@each_client
def test_a_request_and_its_answer_are_logged(own, client, port):
    assert send(own, client, "url + '/here?page=2'") == "got hello"
    log = own.run("lab.wire()")
    assert log.startswith(f"POST http://127.0.0.1:{port}/here?page=2 → 200 OK (watched, not encrypted)")
    assert "\n\nhello\n--- response" in log and log.endswith("\n\ngot hello")


@each_client
def test_a_redirect_is_a_request_of_its_own(own, client):
    assert send(own, client, "url + '/moved'") == "got hello"
    assert own.run("lab.timeline()").splitlines()[1:] == ["  1. POST → 307 Temporary Redirect", "  2. POST → 200 OK"]


@each_client
def test_a_broken_connection_raises_as_usual_and_is_logged(own, client, closed_port):
    own.run(f"lab = hooklab.watch('mine', '127.0.0.1:{closed_port}')")
    raised = send(own, client, f"'http://127.0.0.1:{closed_port}/'").partition(":")[0]
    assert "Connect" in raised and f"→ no answer: {raised} " in own.run("lab.wire()")
    raised = send(own, client, "url + '/cut'").partition(":")[0]
    assert raised.endswith("Error") and f"→ 200 OK, then {raised} " in own.run("lab.wire()")


@each_client
def test_another_host_is_not_logged(own, client, port):
    own.run("lab = hooklab.watch('mine')")
    assert send(own, client, f"'http://localhost:{port}/'") == "got hello"
    assert own.run("lab.wire()") == f"Nothing on the wire. No request has reached 127.0.0.1:{port}."


@pytest.mark.parametrize(
    "code",
    [
        "size = len(requests.get(url + '/large', stream=True).raw.read())",
        "with httpx.stream('GET', url + '/large') as r: size = sum(map(len, r.iter_raw()))",
        "async with httpx.AsyncClient().stream('GET', url + '/large') as r:\n"
        "    size = sum([len(part) async for part in r.aiter_raw()])",
        "size = len(await (await session.get(url + '/large')).content.read())",
    ],
)
def test_a_streamed_answer_is_left_to_its_reader(own, code):
    assert own.run(f"size = 0\n{code}\nsize") == "1000000"
    assert own.run("lab.wire()").endswith("(streamed or not read, so not kept)")


@each_client
def test_a_streamed_upload_arrives_whole(own, client):
    own.run("async def parts(): yield b'first'; yield b'second'")
    answer = send(own, client, "url", "iter([b'first', b'second'])" if client in ("requests", "httpx") else "parts()")
    assert "first" in answer and "second" in answer
    assert "(streamed, so not kept)\n--- response" in own.run("lab.wire()")


def test_a_large_body_is_capped(own):
    assert own.run("len(requests.get(url + '/large').content)") == "1000000"
    assert own.run("lab.wire()").endswith("(about 1,000,000 bytes in all)")
    assert int(own.run("len(lab._latest()[0].reply.body)")) <= MAX_KEPT


def test_aiohttps_own_middlewares_still_run(own):
    code = """
async def sign(request, send):
    request.headers["Authorization"] = "Bearer signed-by-them"
    return await send(request)
async with aiohttp.ClientSession(middlewares=[sign]) as signing:
    print(await (await signing.get(url + "/whoami")).text())
"""
    assert own.run(code) == "Bearer signed-by-them"
    log = own.run("lab.wire()")
    assert "Authorization: Bearer ***" in log and "signed-by-them" not in log


@each_client
def test_secrets_are_masked_wherever_they_appear(own, client):
    own.run("lab = hooklab.watch('mine')")
    assert "hush-token" in send(own, client, "url + '/token'")
    first = own.run("print(lab.wire(), lab.wire()._repr_html_())")
    assert "hush" not in first and "Set-Cookie: ***" in first and "X-Amz-Signature=***&part=7" in first

    basic = base64.b64encode(f"me:{PASSWORD}".encode()).decode()
    known = ["hush-token", "hush-cookie-b", "hush-header", "hush-link", "hush-signed", "hush-key", "hush-phrase"]
    body = json.dumps([*known, PASSWORD, basic, "north"]).encode()
    send(own, client, f"url + {'/hush-token/?q=' + quote(PASSWORD)!r}", body)
    log = own.run("lab.wire()")
    assert "hush" not in log and "/***/?q=*** →" in log and log.count(json.dumps(["***"] * 9 + ["north"])) == 2


def test_a_run_uses_the_users_connections_and_logs_only_their_api(own, port):
    code = """
os.environ["AIRFLOW_VAR_LATER"] = "too"
lab = hooklab.watch("mine", "localhost", "in-process.invalid")
from airflow.sdk import DAG, Variable, task
from airflow.providers.http.hooks.http import HttpHook
from airflow.providers.http.operators.http import HttpOperator
with DAG("own") as dag:
    @task
    def call():
        return HttpHook("POST", "mine").run("/task", data=Variable.get("colour") + Variable.get("later")).text
    call() >> HttpOperator(task_id="deferred", http_conn_id="mine", endpoint="/trigger", method="GET", deferrable=True)
run = lab.run(dag)
print(run.state, run.xcom("call"))
"""
    assert own.run(code) == "success got tealtoo"
    asked = [line.partition(" →")[0] for line in own.run("lab.wire()").splitlines()]
    assert asked == [f"POST http://127.0.0.1:{port}/task", f"GET http://127.0.0.1:{port}/trigger"]


@pytest.mark.parametrize(
    "names, says",
    [
        ("", "Name each connection id or host"),
        ("['mine']", "Name each connection id or host"),
        ("'theirs'", "AIRFLOW_CONN_THEIRS is not set"),
        ("'hostless', 'mine'", "'hostless' has no host. Name the one"),
        ("'broken'", "AIRFLOW_CONN_BROKEN is not a connection's JSON or URI"),
        ("'*.example.test'", "is not one host"),
        ("'example.test:port'", "is not one host"),
    ],
)
def test_a_bad_name_is_explained_and_loses_nothing(own, names, says):
    error = own.run(f"hooklab.watch({names})")
    assert error.startswith("CourseError") and says in error and "hush" not in error
    assert own.run("'AIRFLOW_CONN_MINE' in os.environ") == "True"


def test_a_connection_with_no_host_is_masked_on_the_host_that_is_named(own):
    own.run("lab = hooklab.watch('hostless', url); requests.get(url + '/hush-hostless')")
    assert "/*** → 200 OK" in own.run("lab.wire()")


def test_a_later_lesson_forgets_the_users_connections_and_can_watch_a_practice_api(kernel):
    kernel.run("import os, hooklab; os.environ['AIRFLOW_CONN_MINE'] = 'http://127.0.0.1:1'")
    assert "watching 127.0.0.1:1" in kernel.run("hooklab.watch('mine')")
    assert kernel.run("lab = hooklab.lesson('start-here'); 'AIRFLOW_CONN_MINE' in os.environ") == "False"
    for name in ("mine", "127.0.0.1"):
        assert "Restart Kernel" in kernel.run(f"hooklab.watch({name!r})")
    kernel.run("mine = hooklab.watch('weather'); from airflow.providers.http.hooks.http import HttpHook")
    assert kernel.run("HttpHook('GET', 'weather').run('/v1/me')") == "<Response [200]>"
    assert kernel.run("mine.wire()").startswith("GET https://api.weather.test/v1/me → 200 OK (watched)")
    assert kernel.run("lab.wire()").startswith("GET https://api.weather.test/v1/me → 200 OK")


def shown(secrets, body):
    observation = Observation(secrets, "GET", "https://example.test/", status=200)
    observation.received.note_body(body.encode())
    return str(wire(masked([observation.exchange()], secrets), 1))


def test_any_password_is_masked_in_any_spelling():
    chance = random.Random(0)
    for _ in range(100):
        password = "p" + "".join(chance.choices("aZ9 /+&=@:\"'\\<é€😀", k=8)) + "d"
        secrets = Secrets([password])
        in_json = json.dumps(password)[1:-1]
        spellings = [password, in_json, in_json.replace("/", "\\/"), html.escape(password), requote_uri(password)]
        spellings += [quote(password), quote_plus(password), quote(quote(password))]
        spellings += [URL().with_query(q=password).raw_query_string[2:]]
        for spelling in spellings:
            assert shown(secrets, f"[{spelling}]").endswith("[***]"), (password, spelling)


def test_the_cap_leaves_no_half_of_a_token():
    token = "hush" * 1500
    assert "hush" not in shown(Secrets(), json.dumps({"access_token": token, "again": token}))
