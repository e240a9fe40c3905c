"""One scenario of a drill's check: a new API, a new hook, and the rules that hold for every call."""

import io
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, NoReturn
from unittest.mock import patch

from hooklab.checking import Trial, brief, expect
from hooklab.checking.trial import NotYet
from hooklab.checking.verdict import quoted
from hooklab.drills import points
from hooklab.drills.api import DrillApi
from hooklab.drills.drill import Drill
from hooklab.drills.styles.authentication import TOKEN_PATH
from hooklab_harness import logs
from hooklab_harness.interrupts import is_users
from hooklab_harness.wire import Exchange


@dataclass
class Call:
    """What one call of a method did."""

    method: str
    value: Any
    error: Exception | None
    sent: list[Exchange]  # without requests for a token

    def __str__(self) -> str:
        did = f"raised {quoted(self.error)}" if self.error else f"returned `{brief(self.value)}`"
        return f"`{self.method}` {did}"

    def fail(self, point: str, message: str) -> NoReturn:
        raise NotYet(point, message) from self.error  # so that the verdict shows the learner's line


class Scenario:
    def __init__(self, t: Trial, drill: Drill, hook_class: Callable[..., Any]) -> None:
        t.fresh()
        self.t, self.drill = t, drill
        self.api = DrillApi(drill, t.random.getrandbits(64), t.clock.now)
        self._conn_id = t.serve(self.api)
        self._hook = self._make(hook_class)

    def get(self, point: str, id: str = "") -> Call:
        return self._call(point, "get_record", id or self.api.records[1][self.drill.id_field])

    def list_all(self, point: str) -> Call:
        return self._call(point, "list_records")

    def create(self, point: str, fields: dict[str, str]) -> Call:
        return self._call(point, "create_record", dict(fields))

    def new_fields(self) -> dict[str, str]:
        return {name: f"{self.t.word()} & {value}" for name, value in self.api.made_up_fields(0).items()}

    def _make(self, hook_class: Callable[..., Any]) -> Any:
        hook, error = self.t.attempt(lambda: hook_class(http_conn_id=self._conn_id))
        expect.nothing_at_parse_time(self.t, "Your constructor", "Leave that to the method that needs it.")
        if error or hook is None:
            made = Call("DrillHook(http_conn_id=...)", hook, error, [])
            made.fail(points.IS_MADE, f"{made}. `DrillHook` must be a class whose constructor takes that argument.")
        self.t.tick(points.IS_MADE)
        return hook

    def _call(self, point: str, method: str, *arguments: Any) -> Call:
        t, before = self.t, len(self.t.wire)

        def call() -> Any:
            value = getattr(self._hook, method)(*arguments)
            return list(value) if isinstance(value, Iterator) else value

        if not hasattr(self._hook, method):
            t.fail(point, f"Your hook has no method `{method}`. Write it next.")
        try:
            with _overheard(type(self._hook)) as said:
                value, error = t.attempt(call)
        except NotImplementedError:
            t.fail(point, f"`{method}` is not written yet.")
        exchanges = t.wire[before:]
        done = Call(method, value, error, [each for each in exchanges if each.request.path != TOKEN_PATH])
        expect.its_connection(t, self._conn_id, self.api.name)
        self._expect_authentication(done, exchanges)
        expect.timeouts(t, "Give `timeout=` to every request.")
        if any(secret in said.getvalue() for secret in self.api.secrets):
            t.fail(points.KEEPS_SECRET, f"`{method}` logged or printed a secret. Do not rely on Airflow to mask it.")
        return done

    def _expect_authentication(self, call: Call, exchanges: list[Exchange]) -> None:
        """Fail if the call ended with its credentials refused.

        A refusal that the hook recovered from, as with an expired token, does not count.
        """
        if exchanges:
            last = exchanges[-1]
            is_refused = last.reply.status == 401 or (last.request.path == TOKEN_PATH and last.reply.status == 400)
            if is_refused and not last.reply.planned:
                reason = last.reply.body.decode()
                call.fail(
                    points.AUTHENTICATES, f"The API did not accept the credentials from `{call.method}`: `{reason}`."
                )
        if any(each.reply.status < 300 for each in call.sent):
            self.t.tick(points.AUTHENTICATES)


@contextmanager
def _overheard(hook_class: type) -> Iterator[io.StringIO]:
    """Collect all that the learner's own lines log or print, before any masking. What they print is passed on."""
    import structlog

    said, printed = io.StringIO(), io.StringIO()
    at_every_level = structlog.wrap_logger(logging.Logger("hook"), wrapper_class=structlog.stdlib.BoundLogger)

    def hear(entry: logs.Entry) -> None:
        if (caller := logs.caller()) and is_users(caller):
            said.write(entry.text)

    try:
        with (
            logs.capture(hear, before_masking=True),
            patch.object(hook_class, "log", at_every_level, create=True),
            redirect_stdout(printed),
            redirect_stderr(printed),
        ):
            yield said
    finally:
        said.write(printed.getvalue())
        print(printed.getvalue(), end="")
