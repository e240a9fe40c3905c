"""A new project's load is killed at random points while the API's data changes. SEED says which."""

import os
import random
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing

import pytest

from hooklab import scaffold
from hooklab.practice.billing import Billing
from hooklab.scaffold.names import Names
from new_loads import rows_of, runs_of

pytestmark = pytest.mark.soak

SEED = int(os.environ.get("SEED", "0").split(",")[0])
ROUNDS = 120
BEGAN = "began = hook.now()"
BUGS = {
    "the watermark is committed first": (BEGAN, f"{BEGAN}; table.commit(source, began)"),
    "the watermark is from after the read": ("table.commit(source, began)", "table.commit(source, hook.now())"),
    "there is no overlap": ("watermark - self.overlap", "watermark"),
}


def plan_changes(api, dice):
    """Each happens at once, or during a coming read."""
    for _ in range(dice.randint(2, 6)):
        when = {"after": dice.choice([0, 0, 1, 2, 3]), "late_by": dice.choice([0, 300, dice.randint(1, 300)])}
        api.add_invoices(dice.randint(1, 3), **when)
        api.update_invoices(dice.sample(list(api.invoices), dice.choice([1, 5, 60])), **when)
        api.delete_invoices(dice.sample(list(api.invoices), 1), **when)
        api.pass_time(dice.choice([0, 0, 1, 301, 900]), after=when["after"])


def play(project, environment, seen):
    """Returns what first went wrong, if anything did."""
    api, dice, file = Billing(), random.Random(SEED), project / "warehouse.db"

    def sql(statement):
        with closing(sqlite3.connect(file)) as database, database:
            return database.execute(statement).fetchall()

    def rows():
        return sql("SELECT * FROM invoices ORDER BY id")

    with runs_of(project, api, api.respond, environment) as runs:
        assert runs.run(sqlite_file=str(file)) == 0
        began = time.monotonic()
        assert runs.run(sqlite_file=str(file), query={"limit": 99}) == 0  # another query, so a full load
        seconds = time.monotonic() - began
        for number in range(ROUNDS):
            if dice.random() < 0.1:
                sql("DELETE FROM invoices")
            for _ in range(dice.randint(1, 3)):
                plan_changes(api, dice)
                kill = dice.choice([{"kill_at_line": dice.randrange(220)}, {"kill_after": dice.uniform(0, seconds)}])
                status = runs.run(sqlite_file=str(file), **kill)
                assert status in (0, -signal.SIGKILL)
                seen["killed" if status else "finished"] += 1
                seen["killed in a transaction"] += bool(status) and file.with_suffix(".db-journal").exists()
            api.recover()  # the data stands still, so the next run must catch up with it
            assert runs.run(sqlite_file=str(file)) == 0
            if rows() != rows_of(api):
                return f"After round {number}, these rows differ: {sorted(set(rows()) ^ set(rows_of(api)))[:5]}"
    return None


@pytest.fixture
def project(tmp_path):
    scaffold.write(tmp_path, scaffold.files(Names.of("acme")))
    return tmp_path


def test_no_row_is_lost_or_doubled(project, user_environment):
    seen = Counter()
    assert play(project, user_environment, seen) is None
    print(dict(seen))
    assert seen["killed in a transaction"] > ROUNDS / 4, seen


@pytest.mark.parametrize("bug", BUGS)
def test_a_load_with_a_bug_is_caught(project, user_environment, bug):
    operator = project / "acme" / "operators" / "load.py"
    operator.write_text(operator.read_text().replace(*BUGS[bug]))
    assert play(project, user_environment, Counter())
