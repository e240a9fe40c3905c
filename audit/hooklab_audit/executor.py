"""Plays scenarios side by side, where that is safe, and shows how far it has got."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import TextIO

from hooklab_audit.points import Survey
from hooklab_audit.replay import Target
from hooklab_audit.run import Run, Scenario
from hooklab_audit.runner import Runner
from hooklab_harness import forking

MOST_WORKERS = 4
_inherited: list[tuple[Runner, list[tuple[Scenario, Target]]]] = []  # a worker is a fork, so it finds its work here


def play(runner: Runner, terminal: TextIO | None, survey: Survey, scenarios: list[Scenario]) -> list[Run]:
    targets = [Target(survey.faults[each.fault], survey.operations[each.position]) for each in scenarios]
    runs = []
    try:
        for run in _runs(runner, list(zip(scenarios, targets, strict=True))):
            runs.append(run)
            if terminal:
                print(f"\rPlaying faults: {len(runs)} of {len(scenarios)}", end="", file=terminal, flush=True)
    finally:
        if terminal:
            print("\r\033[K", end="", file=terminal, flush=True)
    return runs


def _runs(runner: Runner, work: list[tuple[Scenario, Target]]) -> Iterator[Run]:
    if not forking.AVAILABLE or runner.baseline.shares_files:
        yield from (runner.run(*each) for each in work)
        return
    _inherited[:] = [(runner, work)]
    workers = min(len(os.sched_getaffinity(0)), MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"))
    try:
        yield from pool.map(_run_in_a_worker, range(len(work)))
    finally:
        pool.shutdown(cancel_futures=True)


def _run_in_a_worker(number: int) -> Run:
    [(runner, work)] = _inherited
    return runner.run(*work[number])
