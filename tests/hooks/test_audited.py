"""The provider's hooks pass the audit, recorded from `hooklab apis` as a team would record its own."""

import json
import subprocess
import sys

import pytest
import yaml

JOBS = """
from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
from hooklab_provider.hooks.billing import BillingHook
from hooklab_provider.hooks.notion import NotionHook

def notion():
    hook = NotionHook("api")
    plan = hook.find_data_source("Tracking plan")["id"]
    rows = list(hook.iter_rows(plan, page_size=8))
    return rows, hook.create_page(plan, {})

def amplitude():
    hook = AmplitudeTaxonomyHook("api")
    before = hook.list_categories()
    hook.create_category("Audited")
    return before, hook.list_categories()

def billing():
    hook = BillingHook("api")
    return list(hook.iter_invoices()), hook.order_export()
"""
NOTIONS_READS = ["--safe", "POST /v1/search", "--safe", "POST /v1/data_sources/*/query"]


@pytest.mark.e2e
@pytest.mark.parametrize(
    "name, login, password, options, untried",
    [
        ("notion", None, "token", NOTIONS_READS, ["token-renewal"]),
        ("amplitude", "api_key", "secret_key", [], ["token-renewal"]),
        ("billing", "client_id", "client_secret", [], []),
    ],
    ids=["notion", "amplitude", "billing"],
)
def test_the_hook_passes_the_audit(served, user_environment, tmp_path, name, login, password, options, untried):
    api = served[name]
    connection = {"conn_type": "http", "host": api["url"], "login": api.get(login), "password": api[password]}
    environment = user_environment | {"AIRFLOW_CONN_API": json.dumps(connection), "no_proxy": "127.0.0.1"}
    (tmp_path / "jobs.py").write_text(JOBS)
    words = [f"jobs.py:{name}", "--cassette", "job.yaml", "--record", "--json", *options]
    command = [sys.executable, "-m", "hooklab", "audit", *words]

    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr + done.stdout
    assert [point["id"] for point in json.loads(done.stdout)["points"] if point["result"] != "holds"] == untried
    cassette = (tmp_path / "job.yaml").read_text(encoding="utf-8")
    assert 3 <= len(yaml.safe_load(cassette)["interactions"]) <= 5
    assert api[password] not in cassette
