"""What this lesson's checks share."""

import sqlite3
from contextlib import closing

from airflow.sdk import Param


def build(t, factory, kind, *names):
    """Call the learner's function in a DAG that has these string params. Returns the DAG and the task."""
    dag, made = t.dag(factory, params={name: Param(t.word(), type="string") for name in names})
    got = "`None`" if made is None else f"a `{type(made).__name__}`"
    t.expect(
        isinstance(made, kind) and made.task_id in dag.task_ids,
        "returns the operator",
        f"Your function returned {got}. Return the `{kind.__name__}` that it makes.",
    )
    return dag, made


def fill_table(t, rows):
    """Make a new `lab_parcels`, and its connection. A row is (recipient, city, status, business_date)."""
    path = t.folder / "parcels.db"
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("DROP TABLE IF EXISTS lab_parcels")
        database.execute("CREATE TABLE lab_parcels (recipient TEXT, city TEXT, status TEXT, business_date TEXT)")
        database.executemany("INSERT INTO lab_parcels VALUES (?, ?, ?, ?)", t.random.sample(rows, len(rows)))
    t.connection("parcels", conn_type="sqlite", host=str(path))


def ending(run, task):
    """How a task that did not succeed ended, to follow the words "the task"."""
    error = task.error or next((other.error for other in run.tasks.values() if other.error), "")
    return f"failed with {code(error)}" if error else f"ended as `{task.state}`"


def code(text):
    """Text for a message, in which a backtick would be markup."""
    text = str(text).replace("`", "ˋ")
    return f"`{text[:150]}{' …' * (len(text) > 150)}`" if text else "(empty)"
