"""Runs work again and again from a clean start: in a fork where that is safe, and otherwise in this process."""

import importlib
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from hooklab_harness import clock, forking
from hooklab_harness.leftovers import Leftovers
from hooklab_harness.watchdog import Limits

T = TypeVar("T")


class Isolation:
    def __init__(self, is_worth_loading: Callable[[str], bool]) -> None:
        """Choose the imports to catch up on with `is_worth_loading`, which gets each new name in its fork."""
        self._is_worth_loading = is_worth_loading
        self._imported: set[str] = set()

    def run(self, work: Callable[[forking.Heartbeat], T], limits: Limits, folder: Path) -> T:
        """Run `work` once, and return its result. Raises forking.Lost if a fork gives none."""
        if not forking.AVAILABLE:
            leftovers = Leftovers()
            try:
                return work(lambda stopping: None)
            finally:
                leftovers.end_processes()
        loaded = set(sys.modules)

        def with_its_imports(heartbeat: forking.Heartbeat) -> tuple[T, list[str]]:
            result = work(heartbeat)
            return result, list(filter(self._is_worth_loading, set(sys.modules) - loaded))

        result, imported = forking.in_a_copy(with_its_imports, limits, folder)
        self._imported.update(imported)
        return result

    def catch_up(self) -> set[str]:
        """Import here what earlier forks had to import, so that later ones start with it. Returns those names."""
        names, self._imported = self._imported, set()
        for name in sorted(names):
            with suppress(Exception):
                importlib.import_module(name)
        clock.users_namespaces()  # which is slow the first time
        return names
