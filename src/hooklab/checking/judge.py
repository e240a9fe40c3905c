"""Run one check on one answer, apart from everything that came before and will come after."""

import io
import linecache
import secrets
import sys
import tempfile
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

import hooklab
from hooklab.checking.exercise import Exercise
from hooklab.checking.trial import NotYet, Trial
from hooklab.checking.verdict import Verdict, explain, own_line_in, quoted, stopped, unchanged
from hooklab.errors import CourseError
from hooklab.network.gateway import network
from hooklab.sandbox import home
from hooklab_harness import forking
from hooklab_harness.interrupts import interruptible
from hooklab_harness.isolation import Isolation
from hooklab_harness.secrets import mask
from hooklab_harness.watchdog import Limits, Watchdog

SECONDS, WORK_SECONDS = 30, 5  # for one scenario
NOTEBOOK_SECONDS = 600  # for the cells of an exported notebook
MAX_MESSAGE, MAX_PRINTED = 700, 1500
FILE_MODULE = "checked_file"
Load = Callable[[Watchdog], Any]
RUNNER = "hooklab.sandbox.internals.runner"
_isolation = Isolation(lambda name: name.startswith(("airflow.", "hooklab_provider.", "graphql", RUNNER)))
_is_checking = False


def judge(exercise: Exercise, answer: Any, seed: int | None = None) -> Verdict:
    """Check an object from a notebook. The seed decides the check's data; by default it is new each time."""
    return _judge(exercise, lambda watchdog: answer, seed)


def judge_source(exercise: Exercise, source: str, filename: str = "answer.py", seed: int | None = None) -> Verdict:
    """Run a file's code, and check the name that the exercise asks for."""
    if exercise.is_starter(source):
        return unchanged(exercise)
    return _judge(exercise, _loader(source, filename, exercise), seed)


def new_seed() -> int:
    return secrets.randbelow(10**6)


def _judge(exercise: Exercise, load: Load, seed: int | None) -> Verdict:
    """Load an answer and check it.

    An error that the check did not expect is the learner's only if the solution passes on the same data.
    """
    if _is_checking:
        raise CourseError("Another check is running.")
    seed = new_seed() if seed is None else seed
    home.take_over()
    try:
        _ = exercise.check  # loaded here, so that every copy starts with the check's imports
    except Exception as error:
        return Verdict("broken", f"Loading it raised {quoted(error)}.", seed=seed)
    verdict = _apart(exercise, load, seed)
    if not verdict.is_certain:
        control = _apart(exercise, _loader(exercise.solution, "solution.py", exercise), seed)
        if control.status != "passed":
            verdict = Verdict("broken", f"It refuses the course's own solution too, and says: {control.message}")
    verdict.seed = seed
    return verdict


def _loader(source: str, filename: str, exercise: Exercise) -> Load:
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)

    def load(watchdog: Watchdog) -> Any:
        module = sys.modules[FILE_MODULE] = ModuleType(FILE_MODULE)
        module.__file__ = filename
        limits, start = watchdog.limits, hooklab.lesson

        def lesson(name: str) -> Any:
            watchdog.limits = Limits(NOTEBOOK_SECONDS)
            return start(name)

        with patch.object(hooklab, "lesson", lesson):
            interruptible(exec, compile(source, filename, "exec"), vars(module))
        watchdog.rewind()
        watchdog.limits = limits
        if not hasattr(module, exercise.name):
            raise NotYet("defines the name", f"The file does not define `{exercise.name}`.")
        return getattr(module, exercise.name)

    return load


def _apart(exercise: Exercise, load: Load, seed: int) -> Verdict:
    sandbox = home.take_over()
    from hooklab.sandbox.internals import database

    if RUNNER in _isolation.catch_up():
        sys.modules[RUNNER].warm_up()
    for server in network(sandbox).gateway.servers:
        server.hang_up()  # or a session from an earlier cell would go on talking to the lesson's APIs
    with (
        tempfile.TemporaryDirectory(dir=sandbox, ignore_cleanup_errors=True) as folder,
        database.kept_in(Path(folder, "airflow.db")),
    ):
        work = partial(_try, exercise, load, seed, Path(folder))
        try:
            return _isolation.run(work, Limits(SECONDS, WORK_SECONDS), Path(folder))
        except forking.Lost as lost:
            line = own_line_in(lost.stack)
            if lost.stopped:
                return stopped(lost.stopped, line, lost.stack, [])
            return Verdict("not yet", "Your code ended the process that ran it.", "runs", line, is_certain=False)


def _try(exercise: Exercise, load: Load, seed: int, folder: Path, heartbeat: forking.Heartbeat) -> Verdict:
    watchdog, printed = Watchdog(Limits(SECONDS, WORK_SECONDS), heartbeat), _Printed()
    trial = Trial(watchdog, seed, folder)
    with (
        trial.staged(),
        redirect_stdout(printed),
        redirect_stderr(printed),
        patch("builtins.input", _no_input),
        patch(f"{__name__}._is_checking", True),
    ):
        try:
            with watchdog:
                answer = load(watchdog)
                if answer is None:
                    raise NotYet("defines the name", f"The check was given `None` in place of `{exercise.name}`.")
                trial.fresh()
                with trial.clock.skipping():
                    interruptible(exercise.check, trial, answer)
            verdict = Verdict("passed")
        except BaseException as error:
            if watchdog.interrupted:
                raise
            verdict = explain(error, exercise.name, trial)
    if verdict.status == "not yet":
        verdict.worked = [point for point in trial.worked if point != verdict.point]
    verdict.message = _shortened(mask(verdict.message, trial.secrets))
    verdict.printed = mask(printed.getvalue().rstrip(), trial.secrets)
    verdict.wire = [replace(exchange, secrets=tuple(trial.secrets)) for exchange in trial.wire]
    return verdict


def _shortened(message: str) -> str:
    half = MAX_MESSAGE // 2
    return message if len(message) <= MAX_MESSAGE else f"{message[:half]} … {message[-half:]}"


def _no_input(prompt: str = "") -> str:
    raise EOFError("nobody can type an answer to input() during a check")


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)

    def close(self) -> None:
        """Stay open: an answer may close sys.stdout, and the verdict still has to read it."""
