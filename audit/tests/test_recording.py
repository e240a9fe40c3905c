"""What `--record` saves, what it refuses to save, and what it says."""

import gzip
import io
import json
import resource
import subprocess
import sys
import textwrap
import zipfile

import pytest
import yaml

from conftest import CASSETTE, SECRET, interaction, write
from hooklab_audit import CannotAudit, cassette
from hooklab_audit.points import IDS
from hooklab_audit.recorder import _was_used
from hooklab_audit.scrubbing import Message, Scrubber

KEY = "k3y0123456789abcdefgh"
HEAD = """
import io, aiohttp, asyncio, gzip, httpx, requests
from airflow.providers.http.hooks.http import HttpHook
def post(path="/orders", **options):
    shop = HttpHook.get_connection("shop")
    return requests.post(shop.host + path, headers={"X-Key": shop.password}, timeout=5, **options)
"""


@pytest.fixture
def record(start_shop, command, tmp_path):
    """Record a job that is given as text, and audit one point."""

    def run(code, point="timeout", **environment):
        (tmp_path / "job.py").write_text(HEAD + textwrap.dedent(code))
        waived = [f"--waive={id}" for id in IDS if id != point]
        return command("job.py:job", "--record", *waived, environment=start_shop().environment | environment)

    return run


def test_a_variable_is_scrubbed_and_a_database_on_the_apis_host_is_left_out(record, tmp_path):
    code = """
    from airflow.models import Variable
    def job():
        HttpHook.get_connection("warehouse")
        post("/" + Variable.get("depot_token"))
    """
    done = record(code, AIRFLOW_CONN_WAREHOUSE="postgres://loader@127.0.0.1/db", AIRFLOW_VAR_DEPOT_TOKEN=KEY)
    assert done.returncode == 2 and "asked for the connection 'warehouse'" in done.stderr, done.stderr
    text = (tmp_path / CASSETTE).read_text()
    assert KEY not in text and SECRET not in text and list(yaml.safe_load(text)["connections"]) == ["shop"]


def test_every_kind_of_upload_is_recorded_and_the_summary_names_no_value(record, tmp_path):
    (tmp_path / "rows.csv").write_text("from a file")
    code = """
    async def with_aiohttp(url):
        form = aiohttp.FormData({"token": "Zq1-in-a-form-field"})
        form.add_field("rows", open("rows.csv", "rb"))
        async with aiohttp.ClientSession() as session:
            for data in (form, open("rows.csv", "rb"), {"a": "b"}):
                await session.post(url, data=data)
    def job():
        for data in (open("rows.csv", "rb"), io.BytesIO(b"from memory"), iter([b"in ", b"chunks"])):
            post(data=data)
        post(data=gzip.compress(b'{"password": "Zq2-compressed", "note": "sk_live_Zq3NotNamedAsASecret"}'))
        asyncio.run(with_aiohttp(HttpHook.get_connection("shop").host + "/files"))
    """
    done = record(code)
    assert done.returncode == 0, done.stderr
    sent = [each.request.body for each in cassette.read(tmp_path / CASSETTE).interactions]
    assert sent[:3] + sent[5:] == [b"from a file", b"from memory", b"in chunks", b"from a file", b"a=b"]
    assert b"Zq2" not in gzip.decompress(sent[3]) and b"from a file" in sent[4] and b"Zq1" not in sent[4]
    assert done.stderr.splitlines()[:2] == [
        "Replaced the values of: password, token.",
        "Not replaced, but these look like credentials: note in request 4.",
    ]


def test_the_summary_lists_every_name_that_held_one_secret():
    connection = {"password": KEY, "extra": {"api_key": KEY}}
    request = Message("request 1", "https://api.test/", [("Authorization", f"Bearer {KEY}")], b"")
    summary = Scrubber([request], {"shop": connection}, {}).summary([], {})
    assert summary.startswith("Replaced the values of: password, api_key, Authorization.")


def test_nothing_is_saved_if_a_secret_is_left_and_the_real_requests_are_named(record, tmp_path):
    code = """
    import zipfile
    def job():
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("settings.txt", HttpHook.get_connection("shop").password * 9)
        post(data=packed.getvalue())
    """
    done = record(code)
    assert done.returncode == 2 and "the value of password, in request 1" in done.stderr
    assert "POST /api/orders (200)" in done.stderr and [path.name for path in tmp_path.glob("*.yaml*")] == []


def zipped(text):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", text * 9)
    return packed.getvalue()


@pytest.mark.parametrize(
    "body",
    [
        zipped(KEY),
        KEY.encode("utf-16-le"),
        f"{KEY[:9]}\n{KEY[9:]}".encode(),
        b"a\r\n\r\n" + gzip.compress(KEY.encode() * 9),
    ],
    ids=["zip", "utf-16", "wrapped", "a gzip part"],
)
def test_the_last_search_sees_what_could_not_be_replaced(body):
    message = Message("request 1", "https://shop.test/", [("Authorization", f"Bearer {KEY}")], body)
    scrubber = Scrubber([message], {}, {})
    assert scrubber.leftovers([message.without(scrubber.secrets)], {}) == ["the value of Authorization, in request 1"]


def test_a_job_that_raises_is_told_which_real_requests_it_made(record):
    code = f"""
    def job():
        post(), post()
        requests.put("http://127.0.0.1:1/orders/7?api_key={KEY}", timeout=5)
    """
    done = record(code)
    assert done.returncode == 2 and KEY not in done.stderr
    assert "not undone: 2 × POST /api/orders (200), PUT /orders/7 (no reply)." in done.stderr, done.stderr


def test_a_full_disk_leaves_no_file(start_shop, tmp_path):
    (tmp_path / "job.py").write_text(HEAD + "def job():\n    post(data='row ' * 500_000)")
    (folder := tmp_path / "cassettes").mkdir()
    done = subprocess.run(
        [sys.executable, "-B", "-m", "hooklab_audit", "job.py:job", "--cassette", folder / "c.yaml", "--record"],
        cwd=tmp_path,
        env=start_shop().environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and "could not be written" in done.stderr and "POST /api/orders" in done.stderr
    assert list(folder.iterdir()) == []


def test_a_key_that_the_job_holds_itself_replays_and_is_never_shown(record):
    done = record(f"def job(): post(params={{'key': '{KEY}'}})", "secrets")
    assert done.results["secrets"] == "fails" and "?key=***" in done.stdout and KEY not in done.stdout + done.stderr


@pytest.mark.parametrize(
    "connection, is_kept",
    [
        ({"conn_type": "aws", "login": "AKIA0123456789ABCDEF", "password": KEY}, True),
        ({"conn_type": "signed", "login": "AKIA0123456789ABCDEF", "password": KEY}, True),
        ({"conn_type": "signed", "password": KEY, "extra": {"endpoint_url": "https://shop.test"}}, True),
        ({"conn_type": "shop", "host": "acme", "password": "sent-in-a-header-1"}, True),
        ({"conn_type": "postgres", "login": "loader", "password": KEY}, False),
        ({"conn_type": "postgres", "host": "shop.test", "port": 5432, "password": KEY}, False),
    ],
)
def test_a_connection_is_kept_if_it_was_used_to_reach_a_recorded_host(connection, is_kept):
    headers = [("Authorization", "AWS4 Credential=AKIA0123456789ABCDEF/2026"), ("X-Login", "sent-in-a-header-1")]
    request = Message("request 1", "https://shop.test/", headers, b"")
    assert _was_used({"extra": {}} | connection, [request]) == is_kept


def test_a_json_cassette_with_an_emoji_loads(tmp_path):
    (tmp_path / CASSETTE).write_text(json.dumps({"interactions": [interaction("GET https://shop.test/", "😀")]}))
    assert cassette.read(tmp_path / CASSETTE).interactions[0].reply.body == "😀".encode()


@pytest.mark.parametrize("body", [io.BytesIO(b"a,b"), iter([b"a,", b"b"])], ids=["file", "chunks"])
def test_vcrpys_own_cassette_of_an_upload_loads(tmp_path, body):
    upload = interaction("POST https://shop.test/", "ok")
    upload["request"]["body"] = body
    (tmp_path / CASSETTE).write_text(yaml.dump({"interactions": [upload]}))
    assert cassette.read(tmp_path / CASSETTE).interactions[0].request.body == b"a,b"


PACKED = gzip.compress(b"rows " * 1000)


@pytest.mark.parametrize(
    "body, said",
    [
        (PACKED[:-12], "is damaged"),
        (PACKED[:10] + b"\xff" * 20, "is damaged"),
        (PACKED[:-8] + bytes(8), "is damaged"),
        (gzip.compress(bytes(10_000_001)), "unpacks to over 10 MB"),
    ],
    ids=["cut", "garbled", "wrong checksum", "too large"],
)
def test_a_gzip_body_that_cannot_be_used_gets_the_cause(tmp_path, body, said):
    write(tmp_path / CASSETTE, interaction("GET https://shop.test/", body, **{"Content-Encoding": ["gzip"]}))
    with pytest.raises(CannotAudit, match=said):
        cassette.read(tmp_path / CASSETTE)
