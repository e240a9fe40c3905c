"""The load, on SQLite. A stand-in takes the hook's place, so these tests hold whatever your API is."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from your_provider.operators import load as operators

HOOK = "YourApiHook"


class Api:
    def __init__(self):
        self.time = datetime(2020, 1, 1, tzinfo=UTC)
        self.changes = {}
        self.after_read = []  # what happens at the end of each coming read

    def change(self, id, amount=1, is_deleted=False, minutes_late=0):
        self.changes[id] = self.time - timedelta(minutes=minutes_late), {"id": id, "amount": amount}, is_deleted

    def wait(self):
        self.time += timedelta(hours=1)

    def now(self):
        return self.time

    def iter_changes(self, endpoint, query, since):
        yield from [(record, gone) for at, record, gone in self.changes.values() if not since or at >= since]
        if self.after_read:
            self.after_read.pop(0)()


@pytest.fixture
def api(monkeypatch, tmp_path):
    api = Api()
    api.change(1)
    api.change(2)
    api.wait()
    monkeypatch.setattr(operators, HOOK, lambda *_, **__: api)
    monkeypatch.chdir(tmp_path)
    return api


def load(**changes):
    arguments = {"endpoint": "list", "table": "t", "columns": {"id": "BIGINT", "amount": "NUMERIC(20, 2)"}}
    return operators.LoadTableOperator(task_id="load", **arguments | {"sqlite_file": "test.db"} | changes).execute({})


def sql(statement="SELECT * FROM t ORDER BY id"):
    with closing(sqlite3.connect("test.db")) as database, database:
        return database.execute(statement).fetchall()


def test_a_second_run_loads_only_the_changes(api):
    load()
    api.change(1, is_deleted=True)
    api.change(3, minutes_late=10)
    assert load() == {"upserted": 1, "deleted": 1}
    api.change(2, amount=5)
    load()
    assert sql() == [(2, "5"), (3, "1")]


def test_a_change_during_a_slow_read_is_in_the_next_run(api):
    api.after_read = [lambda: (api.change(3), api.wait())]
    load()
    load()
    assert len(sql()) == 3


def test_a_failed_run_keeps_neither_its_rows_nor_its_watermark(api):
    load()
    before = sql(), sql("SELECT * FROM load_watermarks")
    for id in range(3 * operators.BATCH):
        api.change(id, amount=5)
    api.wait()
    api.after_read = [lambda: 1 / 0]
    with pytest.raises(ZeroDivisionError):
        load()
    assert (sql(), sql("SELECT * FROM load_watermarks")) == before


@pytest.mark.parametrize("statement", ["DROP TABLE t", "DELETE FROM t", "DROP TABLE load_watermarks"])
def test_a_dropped_or_emptied_table_is_loaded_in_full(api, statement):
    load()
    sql(statement)
    assert load()["upserted"] == len(sql()) == 2


def test_another_query_is_loaded_in_full(api):
    load()
    assert load(query={"status": "all"})["upserted"] == 2


def test_a_slow_run_puts_no_old_row_over_a_newer_one(api):
    def start_another():
        api.change(1, amount=5)
        api.wait()
        others.append(pool.submit(load))
        wait(others, timeout=0.5)

    load()
    api.change(1, amount=4)
    api.after_read, others = [start_another], []
    with ThreadPoolExecutor() as pool:
        load()
    others[0].result()
    assert sql()[0] == (1, "5")


def test_amounts_keep_their_digits(api):
    api.change(1, Decimal("99999999999999.99"))
    api.change(2, {"net": Decimal("1.10"), "fee": Decimal("0.00000001")})
    api.change(3, 10**30)
    load()
    assert sql() == [(1, "99999999999999.99"), (2, '{"net":1.10,"fee":0.00000001}'), (3, str(10**30))]


@pytest.mark.parametrize("id, complaint", [(None, "has no 'id'"), (Decimal("1.5"), "whole numbers")])
def test_a_record_that_does_not_fit_fails_the_run(api, id, complaint):
    api.change(id)
    with pytest.raises(ValueError, match=complaint):
        load()


def test_names_are_never_read_as_sql(api):
    name = 'order"; -- 5% ?'
    load(table=name, columns={"id": "BIGINT", name: "TEXT"})
    assert sql(f"SELECT name FROM pragma_table_info('{name}')") == [("id",), (name,)]


def test_a_connection_names_the_database(api, monkeypatch):
    pytest.importorskip("airflow.providers.sqlite")
    monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", json.dumps({"conn_type": "sqlite", "host": "test.db"}))
    load(sqlite_file=None, sql_conn_id="warehouse")
    assert len(sql()) == 2
