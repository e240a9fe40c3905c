import json
from pathlib import Path
from pkgutil import resolve_name

import pytest
import requests
from airflow.models import DagBag
from vcr.errors import CannotOverwriteExistingCassetteException

from your_provider import get_provider_info
from your_provider.hooks.api import YourApiHook
from your_provider.operators.api import SaveRecordsOperator

import jobs

PROJECT = Path(__file__).parent.parent


# CHANGE: to the records in your cassette.
def test_every_page_is_read(replay):
    cassette = replay("list_invoices")
    assert [invoice["id"] for invoice in jobs.list_invoices()] == [1, 2, 3, 4, 5]
    assert cassette.all_played


# CHANGE: to a job of your own, or remove it with hooks/exports.py.
def test_the_export_arrives_whole(replay):
    replay("export_invoices")
    header, *rows = jobs.export_invoices().decode().splitlines()
    assert header.startswith("id,") and len(rows) == 5


# CHANGE: to the list in your cassette.
def test_the_operator_saves_every_record(replay, tmp_path):
    replay("list_invoices")
    target = tmp_path / "invoices.jsonl"
    save = SaveRecordsOperator(task_id="save", endpoint="v1/invoices", query={"limit": 2}, target=str(target))
    assert save.execute({}) == 5
    assert [json.loads(line)["id"] for line in target.read_text().splitlines()] == [1, 2, 3, 4, 5]


# CHANGE: to the name of your cassette.
def test_a_failed_task_leaves_the_old_file(replay, tmp_path):
    replay("list_invoices")
    target = tmp_path / "invoices.jsonl"
    target.write_text("yesterday's")
    with pytest.raises(CannotOverwriteExistingCassetteException):
        SaveRecordsOperator(task_id="save", endpoint="not/recorded", target=str(target)).execute({})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["yesterday's"]


# CHANGE: to the header that your sign_in sends.
def test_a_password_alone_is_a_bearer_token(monkeypatch):
    monkeypatch.setenv("AIRFLOW_CONN_TRIAL", json.dumps({"conn_type": "http", "host": "api.test", "password": "abc"}))
    hook = YourApiHook("trial")
    request = hook.get_conn().prepare_request(requests.Request("GET", "https://api.test/"))
    assert request.headers["Authorization"] == "Bearer abc"


def test_the_form_names_the_hook():
    [form] = get_provider_info()["connection-types"]
    assert resolve_name(form["hook-class-name"]).conn_type == form["connection-type"]


def test_the_dags_load():
    bag = DagBag(PROJECT / "dags")
    assert bag.dags and not bag.import_errors


# CHANGE: not this test, but its cassettes. Record them again whenever the hook's requests change.
@pytest.mark.parametrize("cassette", sorted(PROJECT.glob("tests/cassettes/*.yaml")), ids=lambda path: path.stem)
def test_the_audit_finds_no_fault(cassette, monkeypatch):
    audit = pytest.importorskip("hooklab_audit", reason="The audit is not installed. README.md says how.").audit
    monkeypatch.chdir(PROJECT)  # from where the job imports the provider
    report = audit(f"tests/jobs.py:{cassette.stem}", cassette, profile="tests/audit.toml")
    assert not report.failed, report
