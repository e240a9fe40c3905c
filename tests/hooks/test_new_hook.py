"""The hook and the operators that `hooklab new` writes, against the billing practice API."""

import sys
from urllib.parse import parse_qsl

import pytest

from hooklab import scaffold
from hooklab.scaffold.names import Names


@pytest.fixture
def connect(t, tmp_path, monkeypatch):
    """Make the new package `acme` importable. Returns a function that makes its hook, with this extra."""
    scaffold.write(tmp_path, scaffold.files(Names.of("acme")))
    monkeypatch.syspath_prepend(tmp_path)
    from acme.hooks.api import AcmeHook

    def hook(**extra):
        api = t.billing
        t.connection(
            "acme_default", host=t.url("billing"), login=api.client_id, password=api.client_secret, extra=extra
        )
        return AcmeHook()

    yield hook
    for name in [name for name in sys.modules if name.partition(".")[0] == "acme"]:
        del sys.modules[name]


def test_every_valid_next_link_is_followed(t, connect):
    t.billing.vary_links()
    assert list(connect().iter_records("v1/invoices")) == t.billing.live


def test_the_connection_can_put_the_client_and_an_audience_in_the_form(t, connect):
    assert connect(oauth_in_form=True, audience="billing").test_connection() == (True, "Connected.")
    request = t.wire[0].request
    form = dict(parse_qsl(request.body.decode()))
    assert (form["client_secret"], form["audience"]) == (t.billing.client_secret, "billing")
    assert "authorization" not in request.headers


def test_the_operator_saves_the_apis_digits(t, connect, monkeypatch):
    from acme.operators.api import SaveRecordsOperator

    from hooklab_harness.messages import Reply

    record = (
        b'{"total":99999999999999.99,"rate":1.10,"deep":[1.123456789012345678],"id":123456789012345678901234567890}'
    )
    hook, work = connect(), t.billing.work
    page = Reply(200, {}, b"[%s]" % record)
    monkeypatch.setattr(t.billing, "work", lambda request: page if request.path == "/v1/invoices" else work(request))
    SaveRecordsOperator(task_id="save", endpoint="v1/invoices", target=str(t.folder / "rows.jsonl")).execute({})
    assert (t.folder / "rows.jsonl").read_bytes() == record + b"\n"
    assert type(next(hook.iter_records("v1/invoices"))["total"]) is float


def test_a_task_retry_orders_no_second_export_and_other_work_gets_its_own(t, connect):
    from acme.hooks.exports import export_invoices
    from airflow.sdk import DAG, ObjectStoragePath, task

    t.billing.export_polls = 0
    t.billing.cut_next_download()
    hook = connect()
    with DAG("exports") as dag:

        @task(retries=1)
        def export(number):
            for name in ("a.csv", "b.csv"):
                export_invoices(hook, ObjectStoragePath(str(t.folder / name)))

        export.expand(number=[1, 2])
        export.override(task_id="another")(3)

    for runs, day in enumerate(["2026-10-01", "2026-10-02"], start=1):
        assert t.run(dag, logical_date=day).state == "success"
        assert len(t.billing.exports) == runs * 6
    assert sum(sent.request.path == "/v1/exports" for sent in t.wire) == 13
