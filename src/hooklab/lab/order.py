"""Says so when a lesson's cell, run out of turn, shows something other than what the text under it describes."""

import re
import sys
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

from hooklab.views import view
from hooklab.views.timeline import MEASURED

HEADING = "This is not the output that the text describes."
WHY = "Cells were skipped, changed, repeated or run in another order, and this one saw what that left behind."
ADVICE = "To see the lesson's own, choose Run > Run All Above Selected Cell, then run this cell again."
NO_DIFFERENCE = re.compile(rf"\b(live|replayed)\b|{MEASURED}")


class Order:
    """Follows one lesson's cells, from the first on. `stored` is each one's source and built outputs."""

    def __init__(self, shell: Any, stored: list[Any]) -> None:
        self._shell, self._cells = shell, stored[1:]
        self._next: int | None = 0  # the cell whose turn it is, until one runs out of turn
        self._expected: list[list[str]] = []
        self._shown: list[str] = []
        self._listening = ExitStack()

    def begin(self, source: str) -> None:
        self.stop()
        same = [at for at, cell in enumerate(self._cells) if "".join(cell["source"]).strip() == source.strip()]
        if self._next is not None and self._next in same:
            self._next += 1
        elif same:
            self._next, self._shown = None, []
            self._expected = [_words(list(map(_text, self._cells[at]["outputs"]))) for at in same]
            self._listen()

    def end(self, result: Any) -> view.View | None:
        expected = self._expected
        self.stop()
        if not expected or not result or isinstance(result.error_in_exec, KeyboardInterrupt):
            return None
        if result.result is not None and not hasattr(result.result, "_ipython_display_"):  # which has been heard
            self._shown.append(f" {self._shell.display_formatter.formatters['text/plain'](result.result)}")
        if result.success and _words(["".join(self._shown)]) in expected:
            return None
        return view.card(HEADING, view.AMBER, WHY, after=ADVICE)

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


def _text(output: Any) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def _words(outputs: list[str]) -> list[str]:
    """Sorted, since a notebook may store printed text and displays in another order than they were made in."""
    return sorted(NO_DIFFERENCE.sub("", " ".join(outputs)).split())
