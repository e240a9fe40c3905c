"""The worked example: BillingHook, and the DAG that loads with it."""

import os
import sqlite3
from dataclasses import replace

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


def test_every_valid_next_link_is_followed(t, billing):
    t.billing.vary_links()
    assert [invoice for page in billing.iter_pages(page_size=25) for invoice in page.invoices] == t.billing.live


@pytest.mark.parametrize("start, charset", [(b"\xef\xbb\xbf", "utf-8"), (b"", "ISO-8859-1")])
def test_a_page_is_utf8_whatever_its_label(t, billing, monkeypatch, start, charset):
    work = t.billing.work

    def relabelled(request):
        reply = work(request)
        if request.path != "/v1/invoices":
            return reply
        headers = {"Date": reply.headers["Date"], "Content-Type": f"application/json; charset={charset}"}
        return replace(reply, headers=headers, body=start + '[{"customer": "Søren"}]'.encode())

    monkeypatch.setattr(t.billing, "work", relabelled)
    assert list(billing.iter_invoices()) == [{"customer": "Søren"}]


def test_a_link_to_a_stranger_raises(t, billing):
    t.billing.misdirect_link()
    with pytest.raises(ValueError, match="billing.stranger.test"):
        list(billing.iter_invoices())
    assert t.billing.stolen == []


@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize("fault", ["cut", "cut quietly", 202, 206])
def test_part_of_a_download_leaves_the_old_file(t, billing, errors, fault, compressed):
    from airflow.sdk import ObjectStoragePath

    t.billing.export_polls = 0
    if compressed:
        t.billing.compress_downloads()
    if fault in (202, 206):
        t.billing.answer_next_download(fault)
    else:
        t.billing.cut_next_download(quietly=fault == "cut quietly")
    (t.folder / "a.csv").write_text("yesterday's")
    export_id, target = billing.order_export(), ObjectStoragePath(f"file://{t.folder}/a.csv")
    with pytest.raises(requests.exceptions.ChunkedEncodingError if fault == "cut" else errors.IncompleteResult):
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
