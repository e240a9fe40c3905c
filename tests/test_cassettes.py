"""The cassette rules. Rule 1, that a lesson run from the top is all replayed, is enforced in conftest.py."""

import base64
import os
import random
import subprocess
import sys

import pytest
import requests
import vcr
import yaml

import hooklab
from api_scripts import SCRIPTS
from hooklab import catalog
from hooklab.network.gateway import HOSTS
from hooklab.network.tape import Tape
from hooklab.practice import APIS
from hooklab.practice.weather import Weather
from hooklab_harness.messages import Reply, Request
from hooklab_harness.server import Server


def recorder(name, tmp_path):
    """Run an API's script into a cassette. Returns its requests and their replies."""
    tape = Tape({name: APIS[name](0, lambda: 0)}, tmp_path / "tape.yaml", record=True)
    return [(request, tape.respond(name, request)[0]) for request in SCRIPTS[name].lesson]


@pytest.mark.parametrize("name", APIS)
def test_whatever_a_learner_does_and_however_long_they_pause_they_get_the_live_answer(name, tmp_path):
    lesson, edits = SCRIPTS[name].lesson, SCRIPTS[name].edits
    assert sum(reply.status < 300 for _, reply in recorder(name, tmp_path)) > len(lesson) * 0.7
    dice, replays, misses, now = random.Random(1), 0, 0, [0]
    for _ in range(60):
        history = []
        for request in lesson:  # run it, skip it, run it twice, edit it, go back to an earlier cell, or go to lunch
            lunch = [dice.choice([1800, 3599, 3600]), request]
            options = [[request], [], [request] * 2, [dice.choice(edits)], [dice.choice(lesson), request], lunch]
            history += dice.choices(options, weights=[30, 1, 1, 1, 1, 2])[0]
        taped, live = (APIS[name](0, lambda: now[0]) for _ in "ab")
        tape = Tape({name: taped}, tmp_path / "tape.yaml")
        for step in history:
            if isinstance(step, int):
                now[0] += step
            else:
                assert tape.respond(name, step)[0] == live.respond(step), history
        replays, misses = replays + tape.replays, misses + tape.misses
    assert replays > 100 and misses > 100


def test_a_token_that_has_expired_is_not_replayed_as_good(tmp_path):
    (sign_in, _), (read, recorded), *_ = recorder("billing", tmp_path)
    now = [0]
    tape = Tape({"billing": APIS["billing"](0, lambda: now[0])}, tmp_path / "tape.yaml")
    tape.respond("billing", sign_in)
    assert tape.respond("billing", read) == (recorded, "replayed")
    now[0] = 3600
    assert tape.respond("billing", read)[0].status == 401


@pytest.mark.parametrize("name", APIS)
def test_a_cassette_holds_no_secret(name, tmp_path):
    api = APIS[name]()
    for request, _ in recorder(name, tmp_path):
        api.respond(request)
    assert not [secret for secret in api.secrets if secret in (tmp_path / "tape.yaml").read_text()]


def test_a_replay_does_not_ask_the_practice_api(tmp_path, monkeypatch):
    recorded = recorder("weather", tmp_path)
    tape = Tape({"weather": Weather()}, tmp_path / "tape.yaml")
    monkeypatch.setattr(Weather, "respond", None)
    assert all(tape.respond("weather", request) == (reply, "replayed") for request, reply in recorded)


def test_plain_vcrpy_can_play_a_lessons_cassette():
    with vcr.use_cassette(catalog.lesson("00").cassette, record_mode="none") as cassette:
        assert requests.get("https://api.weather.test/v1/stations/OSL").json()["city"] == "Oslo"
    assert cassette.play_count == 1


@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.folder.name)
def test_cassettes_hold_only_practice_hosts_and_no_authorization(lesson):
    for recording in yaml.safe_load(lesson.cassette.read_text())["interactions"]:
        assert Request("", recording["request"]["uri"]).host in HOSTS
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
