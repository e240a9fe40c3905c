"""The cassette rules. Rule 1, that a lesson run from the top is all replayed, is enforced in conftest.py."""

import base64
import json
import os
import random
import subprocess
import sys

import pytest
import requests
import vcr
import yaml

import hooklab
from hooklab import catalog
from hooklab.network.tape import Tape
from hooklab.practice import APIS
from hooklab.practice.messages import Reply, Request
from hooklab.practice.server import Server
from hooklab.practice.weather import Weather

AUTH = {"authorization": f"Bearer {Weather().token}", "content-type": "application/json"}


def ask(method, path, body=None, headers=AUTH):
    return Request(method, f"https://api.weather.test{path}", headers, json.dumps(body).encode() if body else b"")


LESSON = [
    ask("GET", "/v1/alerts"),
    ask("POST", "/v1/alerts", {"station": "OSL", "below_c": 0}),
    ask("GET", "/v1/alerts"),
    ask("POST", "/_practice/fail_next", {"status": 429, "retry_after": 2}),
    ask("GET", "/v1/alerts/1"),
    ask("GET", "/v1/alerts/1"),
    ask("PATCH", "/v1/alerts/1", {"note": "Tromsø"}),
    ask("POST", "/_practice/lose_next_answer"),
    ask("POST", "/v1/alerts", {"station": "BGO", "below_c": 1}),
    ask("POST", "/v1/reports", {"station": "OSL"}),
    *[ask("GET", "/v1/reports/1")] * 3,
    ask("POST", "/_practice/slow_next", {"seconds": 1.5}),
    ask("GET", "/v1/readings?station=OSL"),
    ask("DELETE", "/v1/alerts/1"),
    ask("GET", "/v1/alerts"),
]
EDITS = [
    ask("GET", "/v1/alerts", headers={}),
    ask("GET", "/v1/alerts", headers={"authorization": "Bearer wrong"}),
    ask("GET", "/v1/readings?station=OSL", headers=AUTH | {"accept": "text/csv"}),
    ask("POST", "/v1/alerts", {"station": "OSL", "below_c": 5}),
    ask("POST", "/v1/alerts", {"station": "OSL", "below_c": 0}, AUTH | {"content-type": "text/plain"}),
    ask("POST", "/_practice/revoke_token"),
    ask("POST", "/_practice/recover"),
    ask("POST", "/_practice/limit_rate", {"requests": 2, "per": 60}),
]


def still_weather():
    return Weather(0, lambda: 0)


def test_whatever_a_learner_does_they_get_the_live_answer(tmp_path):
    recorder = Tape({"weather": still_weather()}, tmp_path / "tape.yaml", record=True)
    for request in LESSON:
        recorder.respond("weather", request)
    dice, replays, misses = random.Random(1), 0, 0
    for _ in range(200):
        history = []
        for request in LESSON:  # run it, skip it, run it twice, edit it, or go back to an earlier cell first
            options = [[request], [], [request] * 2, [dice.choice(EDITS)], [dice.choice(LESSON), request]]
            history += dice.choices(options, weights=[20, 1, 1, 1, 1])[0]
        tape, live = Tape({"weather": still_weather()}, tmp_path / "tape.yaml"), still_weather()
        for request in history:
            assert tape.respond("weather", request)[0] == live.respond(request), history
        replays, misses = replays + tape.replays, misses + tape.misses
    assert replays > 1000 and misses > 1000


def test_a_replay_does_not_ask_the_practice_api(tmp_path, monkeypatch):
    recorder = Tape({"weather": Weather()}, tmp_path / "tape.yaml", record=True)
    recorded = [recorder.respond("weather", request)[0] for request in LESSON]
    tape = Tape({"weather": Weather()}, tmp_path / "tape.yaml")
    monkeypatch.setattr(Weather, "respond", None)
    assert [tape.respond("weather", request) for request in LESSON] == [(reply, "replayed") for reply in recorded]


def test_plain_vcrpy_can_play_a_lessons_cassette():
    with vcr.use_cassette(catalog.lesson("00").cassette, record_mode="none") as cassette:
        assert requests.get("https://api.weather.test/v1/stations/OSL").json()["city"] == "Oslo"
    assert cassette.play_count == 1


@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.folder.name)
def test_cassettes_hold_only_practice_hosts_and_no_authorization(lesson):
    for recording in yaml.safe_load(lesson.cassette.read_text())["interactions"]:
        assert Request("", recording["request"]["uri"]).host in [api.host for api in APIS.values()]
        assert recording["request"]["headers"].get("authorization", ["sha256:"])[0].startswith("sha256:")


def test_the_first_cell_resets_the_practice_state_and_keeps_files(lab, tmp_path):
    alerts, auth = f"{lab.weather.url}/v1/alerts", ("parcels", lab.weather.password)
    requests.post(alerts, json={"station": "OSL", "below_c": 0}, auth=auth).raise_for_status()
    lab.weather.fail_next(500, times=None)
    (tmp_path / "mine.py").write_text("kept")
    hooklab.lesson("start-here")
    assert requests.get(alerts, auth=auth).json() == {"alerts": []}
    assert (tmp_path / "mine.py").read_text() == "kept"


def test_other_hosts_go_through_the_learners_proxy_and_are_not_recorded(user_environment, tmp_path):
    proxy = Server(lambda request: Reply(200, body=f"proxied {request.headers['host']}".encode())).port
    script = """if True:
        import hooklab, requests
        lab = hooklab.lesson("start-here")
        print(requests.get("http://elsewhere.example/").text, requests.get("http://api.weather.test/").status_code)
        print(lab.wire(last=9))
    """
    environment = user_environment | {
        "http_proxy": f"http://127.0.0.1:{proxy}",
        "HOOKLAB_RECORD_TO": str(tmp_path / "tape.yaml"),
    }
    result = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    first, _, wire = result.stdout.partition("\n")
    assert first == "proxied elsewhere.example 401", result.stderr
    assert "api.weather.test" in wire and "elsewhere" not in wire + (tmp_path / "tape.yaml").read_text()


def test_the_wire_masks_secrets_wherever_they_are(lab):
    token, headers = lab.weather.token, {"X-Api-Key": "mine-1", "X-Note": lab.weather.password}
    url = f"{lab.weather.url}/v1/stations/{token}?api_key=mine-2"
    requests.post(url, json={"client_secret": "mine-3"}, headers=headers, auth=("me", "mine-4"))
    shown = lab.wire(last=1)
    for secret in (token, lab.weather.password, "mine-", base64.b64encode(b"me:mine-4").decode()):
        assert secret not in shown.text + shown.html
    assert "Authorization: Basic ***" in shown.text


def test_the_certificate_is_trusted_by_this_process_alone(lab, user_environment):
    assert os.environ["SSL_CERT_FILE"] != user_environment.get("SSL_CERT_FILE")
    session = requests.Session()
    session.trust_env = False
    assert session.get(f"{lab.weather.url}/v1/me").status_code == 401
    with pytest.raises(requests.exceptions.SSLError):
        requests.get(f"{lab.weather.url}/v1/me", verify=requests.certs.where())


def test_the_guard_sees_a_connection_beyond_loopback(user_environment, tmp_path):
    # Raising the audit event by hand tries the guard without opening a socket.
    script = "import sys; sys.audit('socket.getaddrinfo', 'elsewhere.example', 443, 0, 0, 0)"
    environment = user_environment | {"GUARD_REPORT": str(tmp_path / "report")}
    assert subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True).returncode == 1
    assert "elsewhere.example" in (tmp_path / "report").read_text()
