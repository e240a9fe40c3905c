"""Says so when a lesson's cell shows something other than what the text under it describes."""

import re
import sys
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

from hooklab.views import view
from hooklab.views.timeline import MEASURED

HEADING = "This is not the output that the text describes."
WHY = "An earlier cell was changed, skipped, added or run out of order, and this cell saw the result."
ADVICE = (
    "You can read the lesson's own output below, and go on. To get it yourself, first undo any change to the "
    "examples above (Ctrl+Z in the cell). Then choose Run > Run All Above Selected Cell, and run this cell again."
)
OWN_OUTPUT = "The lesson's own output"
NO_DIFFERENCE = re.compile(rf"\b(live|replayed)\b|{MEASURED}")
LOOKS_ONLY = re.compile(r"\s*(#.*|(\w+\.(wire|timeline)|lab\.(log|hint|solution|progress|drill))\(.*)?")
SHOWS_HISTORY = re.compile(r"lab\.(wire|timeline|log)\(")


class Order:
    """Compares a lesson's unchanged cells with their built outputs, unless all that ran before them was in order."""

    def __init__(self, shell: Any, stored: list[Any]) -> None:
        """Follow `stored`, the built notebook's examples from the lesson's first cell on."""
        self._shell = shell
        self._doing = [cell for cell in stored[1:] if not only_looks(_source(cell))]
        self._looking = [cell for cell in stored if only_looks(_source(cell)) and SHOWS_HISTORY.search(_source(cell))]
        self._next: int | None = 0  # the cell whose turn it is, until another one runs
        self._expected: list[str] = []
        self._shown: list[str] = []
        self._listening = ExitStack()

    def begin(self, source: str, cell_id: str | None) -> None:
        self.stop()
        self._expected = [_output(cell) for cell in self._to_compare(source.strip(), cell_id)]
        if self._expected:
            self._shown = []
            self._listen()

    def _to_compare(self, source: str, cell_id: str | None) -> list[Any]:
        """The lesson's cells that this one may be, if its output could differ from theirs."""
        if only_looks(source):  # learners write `lab.wire()` too, so only the id tells theirs from the lesson's
            return [cell for cell in self._looking if (cell["id"], _source(cell)) == (cell_id, source)]
        turns = [turn for turn, cell in enumerate(self._doing) if _source(cell) == source]
        if self._next is not None and self._next in turns:
            self._next += 1
            return []
        if turns or "lab.check(" not in source:  # an exercise may run at any time
            self._next = None
        return [self._doing[turn] for turn in turns]

    def end(self, result: Any) -> view.View | None:
        expected = self._expected
        self.stop()
        if not expected or not result or isinstance(result.error_in_exec, KeyboardInterrupt):
            return None
        if result.result is not None and not hasattr(result.result, "_ipython_display_"):  # which has been heard
            self._shown.append(f" {self._shell.display_formatter.formatters['text/plain'](result.result)}")
        if result.success and _words("".join(self._shown)) in map(_words, expected):
            return None
        return view.card(HEADING, view.AMBER, WHY, after=ADVICE, folded=(OWN_OUTPUT, expected[0] or "It has none."))

    def stop(self) -> None:
        self._listening.close()
        self._expected = []

    def _listen(self) -> None:
        write, publish = sys.stdout.write, self._shell.display_pub.publish

        def printed(text: str) -> int:
            self._shown.append(text)
            return write(text)

        def displayed(data: dict[str, str], *args: Any, **kwargs: Any) -> None:
            self._shown.append(f" {data.get('text/plain', '')} ")
            publish(data, *args, **kwargs)

        self._listening.enter_context(patch.object(sys.stdout, "write", printed))
        self._listening.enter_context(patch.object(self._shell.display_pub, "publish", displayed))


def only_looks(source: str) -> bool:
    """Whether a cell only shows what the lab knows, and so changes nothing for later cells."""
    return all(map(LOOKS_ONLY.fullmatch, source.splitlines()))


def _source(cell: Any) -> str:
    return "".join(cell["source"]).strip()


def _output(cell: Any) -> str:
    texts = (output.get("text") or output.get("data", {}).get("text/plain", "") for output in cell["outputs"])
    return "\n".join("".join(text).rstrip() for text in texts)


def _words(output: str) -> list[str]:
    """An output's words, sorted: a notebook may store printed text and displays in another order than they came in."""
    return sorted(NO_DIFFERENCE.sub("", output).split())
