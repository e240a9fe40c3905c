"""A lesson's requests: who answers them, which cell sent each, and which met a fault that another cell left behind."""

from collections import deque
from dataclasses import dataclass
from time import monotonic
from typing import Generic, TypeVar

from hooklab.lab.cells import Cells
from hooklab.network.gateway import NO_DRILL
from hooklab.network.tape import Tape
from hooklab.practice.api import CONTROL_PATH
from hooklab.views import view
from hooklab_harness.messages import Reply, Request
from hooklab_harness.wire import Exchange

Sent = TypeVar("Sent")


@dataclass
class PlannedFault:
    """A call that planned a fault. Its own cell and the next are expected to meet the fault, unless its own failed."""

    call: str
    step: int
    expected_until: int


class History(Generic[Sent]):
    """Requests, each with the step that sent it."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._sent: deque[tuple[int, Sent]] = deque(maxlen=5000)

    def add(self, sent: Sent) -> None:
        self._sent.append((self._cells.step, sent))

    def latest(self, last: int | None = None) -> list[Sent]:
        """The requests of the latest step that made any, or the `last` so many."""
        sent = list(self._sent)
        if last:
            return [exchange for _, exchange in sent[-last:]]
        return [exchange for step, exchange in sent if step == sent[-1][0]]

    @property
    def is_old(self) -> bool:
        return bool(self._sent) and self._sent[-1][0] != self._cells.step


class Traffic(History[Exchange]):
    def __init__(self, tape: Tape, cells: Cells) -> None:
        super().__init__(cells)
        self.tape = tape
        self._plans: dict[str, PlannedFault] = {}  # the latest for each API
        self._surprised: set[str] = set()  # the APIs whose leftover fault this cell has met
        cells.after_each = self._after_cell

    def respond(self, name: str, request: Request) -> Reply:
        if name not in self.tape.apis:
            return NO_DRILL
        at = monotonic()
        reply, source = self.tape.respond(name, request)
        if not request.path.startswith(CONTROL_PATH):
            self.add(Exchange(request, reply, source, at))
        if reply.planned and name in self._plans and self._cells.step > self._plans[name].expected_until:
            self._surprised.add(name)
        return reply

    def note_plan(self, name: str, call: str) -> None:
        self._plans[name] = PlannedFault(call, self._cells.step, self._cells.step + 1)

    def add_check(self, exchanges: list[Exchange]) -> None:
        """Add a check's requests, as a step of their own."""
        self._cells.step += 1
        self._sent.extend((self._cells.step, exchange) for exchange in exchanges)

    def _after_cell(self, succeeded: bool) -> None:
        for name, plan in self._plans.items():
            if name in self._surprised:
                message = f"An earlier cell called `{plan.call}`, and this cell met that fault."
                advice = f"If you did not mean it to, run `lab.{name}.recover()`, then this cell again."
                self._cells.show(view.card("A planned fault was still waiting.", view.AMBER, message, after=advice))
            if plan.step == self._cells.step and not succeeded:
                plan.expected_until = self._cells.step
        self._surprised.clear()
