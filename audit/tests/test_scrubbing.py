"""What `--record` takes for a secret, and which connections it keeps."""

import json
from types import SimpleNamespace

import pytest
import yaml

from conftest import CASSETTE, SECRET
from hooklab_audit import credentials
from hooklab_audit.harness.spelling import found_in
from hooklab_audit.harness.wire import mask
from hooklab_audit.job import comparable
from hooklab_audit.recorder import _scrubbed

KEY = "k3y0123456789abcdefgh"


@pytest.mark.parametrize(
    "connection",
    [
        {"password": f"https://hooks.test/services/T1/B1/{KEY}"},
        {"host": f"https://user:{KEY}@shop.test"},
        {"extra": {"webhook_endpoint": f"webhooks/123456789012345678/{KEY}"}},
        {"extra": {"dsn": f"postgresql://user:{KEY}@db.test/db"}},
        {"extra": {"keyfile_dict": json.dumps({"private_key": KEY})}},
        *({"extra": {name: KEY}} for name in ("pagerduty_api_key", "pageAccessToken", "DD-APPLICATION-KEY", "pwd")),
    ],
)
def test_a_secret_is_found_wherever_a_connection_keeps_it(connection):
    assert set(credentials.in_connection(connection)) == {KEY}


def test_each_secret_in_a_header_with_several_is_found():
    assert KEY in credentials.in_header("Authorization", f'OAuth oauth_token="{KEY}", oauth_version="1.0"')


def test_cursors_and_short_keys_are_data():
    cursors = dict.fromkeys(("nextPageToken", "next_token", "Idempotency-Key", "continuation-token"), KEY)
    assert list(credentials.in_data(cursors | {"project_key": "OPS", "token_url": "https://shop.test/token"})) == []


def test_an_sdks_response_can_be_compared():
    assert comparable(SimpleNamespace(status_code=200, body="a")) != comparable(SimpleNamespace(status_code=200))


def test_a_variable_is_scrubbed_and_a_database_on_the_apis_host_is_left_out(start_shop, command, tmp_path):
    shop = start_shop()
    (tmp_path / "job.py").write_text(
        "from airflow.providers.http.hooks.http import HttpHook\n"
        "from airflow.models import Variable\n"
        "def job():\n"
        "    HttpHook.get_connection('warehouse')\n"
        "    key = HttpHook.get_connection('shop').password\n"
        "    HttpHook('GET', 'shop').run(Variable.get('depot_token'), headers={'X-Key': key})\n"
    )
    real = {"AIRFLOW_CONN_WAREHOUSE": "postgres://loader@127.0.0.1/db", "AIRFLOW_VAR_DEPOT_TOKEN": KEY}
    done = command("job.py:job", "--record", environment=shop.environment | real)
    assert done.returncode == 2 and "asked for the connection 'warehouse'" in done.stderr, done.stderr
    text = (tmp_path / CASSETTE).read_text()
    assert KEY not in text and SECRET not in text and list(yaml.safe_load(text)["connections"]) == ["shop"]


@pytest.mark.parametrize("written", [r"k3y\/0123456789\u002B\u003d", "k3y%2f0123456789%2b%3D", "k3y/0123456789+="])
def test_a_secret_is_scrubbed_found_and_masked_however_it_is_escaped(written):
    secret, text = "k3y/0123456789+=", f"a {written} b"
    assert _scrubbed({"body": text.encode()}, {secret: "made-up", "k3y": "no"}) == {"body": b"a made-up b"}
    assert found_in(text, [secret, "other"]) == {secret} and mask(text, ["k3y", secret]) == "a *** b"


@pytest.mark.parametrize("name", ["pwd", "private_key", "client_assertion", "secret_value", "access_key"])
def test_the_recorder_and_the_wire_log_agree_on_a_secrets_name(name):
    assert credentials.is_secret(name, KEY) and KEY not in mask(json.dumps({name: KEY}), [])
