"""A small billing API and a warehouse, between which a load can be crashed at any step."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, time
from itertools import count, product

from hooklab_harness.messages import json_reply
from hooklab_provider.hooks.billing import BillingHook

COLUMNS = ("id", "customer", "amount_cents", "updated_at")
TABLE = "CREATE TABLE invoices (id INTEGER PRIMARY KEY, customer, amount_cents, updated_at)"
HOUR = 3600
PAST_ANY_OVERLAP = 20 * 60


def as_rows(invoices):
    return [tuple(invoice[column] for column in COLUMNS) for invoice in invoices]


class State:
    """Somewhere to keep a watermark. Like a state store, it takes only JSON."""

    def __init__(self, world):
        self._world, self._values = world, {}

    def get(self, key, default=None):
        self._take_step("the reading of the watermark")
        return json.loads(self._values[key]) if key in self._values else default

    def set(self, key, value):
        is_json = isinstance(value, str | int | float | list | dict)
        message = f"You gave `state.set` a `{type(value).__name__}`. A state store takes JSON, such as `isoformat()`."
        self._world.t.expect(is_json, "saves the watermark as JSON", message)
        self._take_step("the saving of the watermark")
        self._values[key] = json.dumps(value)

    def _take_step(self, name):
        if self._world.fails_at(name):
            raise ConnectionError("The state store did not respond.")


class World:
    """A new scenario. The API's clock is months behind the worker's, and its pages are short."""

    def __init__(self, t, invoices=5, page_size=3, attempts=1):
        t.fresh()
        self.t, self.api, self.page_size, self.state = t, t.billing, page_size, State(self)
        self._plan_crash(None, False, "")
        self.api.invoices.clear()
        self.api.set_token_lifetime(24 * HOUR)  # so that few tries need a new token
        self.api.now = datetime.combine(t.day(), time(9), UTC)
        for _ in range(invoices):
            self.api.add_invoices()
            self.api.pass_time(HOUR)
        t.intercept("billing", self._answer)
        login = {"login": self.api.client_id, "password": self.api.client_secret}
        self.billing = BillingHook(t.connection(t.word(), host=t.url("billing"), **login), attempts=attempts)
        self.file = t.folder / f"{t.word()}.db"
        self.sql(TABLE)

    @property
    def ids(self):
        return [invoice["id"] for invoice in self.api.live]

    @property
    def wanted(self):
        return as_rows(self.api.live)

    @property
    def table(self):
        """What has been committed."""
        exists = self.sql("SELECT 1 FROM sqlite_master WHERE name = 'invoices'")
        return self.sql("SELECT * FROM invoices ORDER BY id") if exists else []

    def sql(self, statement):
        with closing(self._connect()) as warehouse, warehouse:
            return warehouse.execute(statement).fetchall()

    def run(self, load, crash_at=None, is_fatal=False, only=""):
        """One try of `load(billing, warehouse)`. Returns its error, if any.

        Step number `crash_at` fails, counting `only` those with that in their name. If the crash `is_fatal`, every
        later step fails too, as for a worker that was killed.
        """
        self._plan_crash(crash_at, is_fatal, only)
        self.t.wire.clear()
        with closing(self._connect()) as warehouse:
            self._watch(warehouse)
            return self.t.attempt(lambda: load(self.billing, warehouse))[1]

    def succeed(self, load):
        if error := self.run(load):
            raise error

    def crashes(self, load, prepare):
        """Crash a try at each of its steps, in both ways. Yields what happened, after each, as a sentence's start."""
        # Tries differ in their number of steps, so counting them all can skip the commit.
        for is_fatal, only in product((False, True), ("", "the commit")):
            for step in count():
                prepare()
                before = self.table
                error = self.run(load, step, is_fatal, only)
                if not self.crashed:
                    if error:
                        raise error
                    break
                how = "the worker was killed" if is_fatal else "an error came"
                situation = f"When {how} at {self.crashed}"
                message = f"{situation}, you returned as if all were well. Let the error propagate."
                self.t.expect(error, "lets errors propagate", message)
                message = f"{situation}, the table was left neither old nor new. Write in one transaction."
                self.t.expect(self.table in (before, self.wanted), "writes in one transaction", message)
                yield situation

    def change_everything(self):
        """Earlier pages get the newer changes, and all are older than any overlap."""
        self.api.delete_invoices([self.t.random.choice(self.ids)])
        self.api.add_invoices()
        for id in reversed(self.ids):
            self.api.pass_time(PAST_ANY_OVERLAP)
            self.api.update_invoices([id])
        self.api.pass_time(PAST_ANY_OVERLAP)

    def difference(self):
        """How the table differs from the API, or "" if it does not."""
        held, wanted = ({row[0]: row for row in rows} for rows in (self.table, self.wanted))
        for id in sorted(held.keys() | wanted.keys()):
            if id not in held:
                return f"invoice {id} was missing from the table"
            if id not in wanted:
                return f"the deleted invoice {id} was still in the table"
            if held[id] != wanted[id]:
                return f"the table had `{held[id]}` where the API has `{wanted[id]}`"
        return "" if len(self.table) == len(wanted) else "an invoice was in the table twice"

    def expect_equal(self, point, situation, advice):
        difference = self.difference()
        self.t.expect(not difference, point, f"{situation}, {difference}. {advice}")

    def fails_at(self, name):
        """Count a step, and say whether it fails."""
        if self.crashed:
            return self._is_fatal
        if self._only in name and next(self._steps) == self._crash_at:
            self.crashed = name
        return bool(self.crashed)

    def _plan_crash(self, crash_at, is_fatal, only):
        self._crash_at, self._is_fatal, self._only = crash_at, is_fatal, only
        self._steps = count()
        self.crashed = ""  # the name of the step at which it did

    def _connect(self):
        warehouse = sqlite3.connect(self.file, cached_statements=0)  # so that each statement is authorized anew
        warehouse.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
        return warehouse

    def _answer(self, request, original):
        if self.fails_at("a request"):
            return json_reply({"error": "unavailable"}, 503, {"Retry-After": str(HOUR)})  # too long for the hook
        return original(replace(request, url=re.sub(r"limit=\d+", f"limit={self.page_size}", request.url)))

    def _watch(self, warehouse):
        """Make each statement a step. SQLite asks leave several times as it prepares one, then traces it as it runs."""
        is_new = True

        def trace(statement):
            nonlocal is_new
            is_new = True

        def authorize(action, detail, *_):
            nonlocal is_new
            keyword = detail if action == sqlite3.SQLITE_TRANSACTION else ""
            if keyword == "ROLLBACK" or not (is_new or keyword == "COMMIT"):
                return sqlite3.SQLITE_OK
            is_new = self.fails_at("the commit" if keyword == "COMMIT" else "an SQL statement")
            # This raises OperationalError, as a real lock does. SQLITE_DENY would raise only its base class.
            return sqlite3.SQLITE_BUSY if is_new else sqlite3.SQLITE_OK

        warehouse.set_trace_callback(trace)
        warehouse.set_authorizer(authorize)
