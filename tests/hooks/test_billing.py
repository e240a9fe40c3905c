"""The worked example: BillingHook, and the DAG that loads with it."""

import os
import sqlite3

import pytest
import requests


@pytest.fixture
def billing(t):
    from hooklab_provider.hooks.billing import BillingHook

    return BillingHook()


def test_one_token_serves_every_page_and_an_expiry_costs_one_more(t, billing):
    t.billing.expire_tokens(after=2)
    assert list(billing.iter_invoices()) == t.billing.live and len(t.billing.issued) == 2
    assert billing.test_connection() == (True, "Connected. Its clock says 2026-10-01 09:00:00+00:00.")


def test_a_link_to_a_stranger_raises(t, billing):
    t.billing.misdirect_link()
    with pytest.raises(ValueError, match="billing.stranger.test"):
        list(billing.iter_invoices())
    assert t.billing.stolen == []


@pytest.mark.parametrize("quietly", [False, True])
def test_a_cut_download_leaves_the_old_file(t, billing, errors, quietly):
    from airflow.sdk import ObjectStoragePath

    t.billing.export_polls = 0
    t.billing.cut_next_download(quietly=quietly)
    (t.folder / "a.csv").write_text("yesterday's")
    export_id, target = billing.order_export(), ObjectStoragePath(f"file://{t.folder}/a.csv")
    with pytest.raises(errors.IncompleteResult if quietly else requests.exceptions.ChunkedEncodingError):
        billing.download_export(export_id, target)
    assert {path.name: path.read_text() for path in t.folder.iterdir()} == {"a.csv": "yesterday's"}
    billing.download_export(export_id, target)
    assert {path.name: path.read_bytes() for path in t.folder.iterdir()} == {"a.csv": t.billing.exports["1"].content}


def test_the_second_run_loads_only_what_changed(t):
    from hooklab_provider.example_dags.invoice_load import dag

    os.environ["AIRFLOW_VAR_INVOICE_FOLDER"] = str(folder := t.folder / "mín mappe")
    t.billing.export_polls = 1
    first = t.run(dag, logical_date="2026-10-01")
    t.billing.pass_time(3600)
    t.billing.update_invoices([1, 2])
    t.billing.delete_invoices([3])
    second = t.run(dag, logical_date="2026-10-02")
    assert (first.state, second.state) == ("success", "success")
    counts = [run.tasks["load_changes"].value for run in (first, second)]
    assert counts == [{"upserted": 250, "deleted": 0}, {"upserted": 2, "deleted": 1}]
    table = sqlite3.connect(folder / "warehouse.db").execute("SELECT * FROM invoices").fetchall()
    assert table == [tuple(invoice.values())[:4] for invoice in t.billing.live]
    assert (folder / "invoices.csv").read_bytes() == t.billing.exports["2"].content
