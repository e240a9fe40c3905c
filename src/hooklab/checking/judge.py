"""Run one check on one answer, and turn whatever happens into a verdict."""

import io
import linecache
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Literal
from unittest.mock import patch

from hooklab.checking.exercise import Exercise
from hooklab.checking.trial import NotYet, Trial
from hooklab.errors import CourseError
from hooklab.network.wire import Exchange, mask
from hooklab.sandbox.watchdog import ANSWER_MODULE, Stopped, Watchdog, is_learners

Status = Literal["passed", "not yet", "not attempted"]
SECONDS, CPU_SECONDS = 30, 5  # for one scenario
MAX_MESSAGE = 700


@dataclass
class Verdict:
    exercise: str
    status: Status
    message: str
    point: str = ""  # the name of the first unmet point
    line: str = ""  # the learner's own line, when it raised or was stopped
    printed: str = ""
    wire: list[Exchange] = field(default_factory=list)  # of the last scenario, masked


def judge(exercise: Exercise, answer: Any) -> Verdict:
    """Check an object from a notebook."""
    return _judge(exercise, lambda: answer)


def judge_source(exercise: Exercise, source: str | bytes, filename: str = "answer.py") -> Verdict:
    """Run a file's code, and check the name that the exercise asks for."""
    module = ModuleType(ANSWER_MODULE)
    module.__file__ = filename

    def load() -> Any:
        code = compile(source, filename, "exec")
        text = source if isinstance(source, str) else source.decode("utf-8-sig", errors="replace")
        linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
        exec(code, vars(module))
        if not hasattr(module, exercise.name):
            raise NotYet("defines the name", f"The file does not define `{exercise.name}`.")
        return getattr(module, exercise.name)

    sys.modules[ANSWER_MODULE] = module
    return _judge(exercise, load)


def _judge(exercise: Exercise, load: Callable[[], Any]) -> Verdict:
    watchdog, printed = Watchdog(SECONDS, CPU_SECONDS), _Printed()
    trial = Trial(watchdog)
    with trial.staged(), redirect_stdout(printed), redirect_stderr(printed), patch("builtins.input", _no_input):
        try:
            with watchdog:
                with trial.clock.skipping():
                    answer = load()
                if answer is None:
                    raise NotYet("defines the name", f"The check was given `None` in place of `{exercise.name}`.")
                trial.fresh()
                with trial.clock.skipping():
                    exercise.check(trial, answer)
            verdict = Verdict(exercise.id, "passed", "")
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            verdict = _explain(exercise, error, trial)
    verdict.message = _shortened(mask(verdict.message, trial.secrets))
    verdict.printed = mask(printed.getvalue().rstrip(), trial.secrets)
    verdict.wire = [exchange.masked(trial.secrets) for exchange in trial.wire]
    return verdict


def _explain(exercise: Exercise, error: BaseException, trial: Trial) -> Verdict:
    from hooklab.sandbox.internals.logs import one_line

    def not_yet(point: str, message: str, line: str = "") -> Verdict:
        return Verdict(exercise.id, "not yet", message, point, line)

    line = _own_line(error)
    match error:
        case NotYet():
            return not_yet(error.point, error.message)
        case NotImplementedError() if not is_learners(raiser := [*traceback.walk_tb(error.__traceback__)][-1][0]):
            method = raiser.f_code.co_name
            return not_yet("runs", f"`{method}` was called, and your class does not define it. Check its spelling.")
        case NotImplementedError():
            message = "Replace `raise NotImplementedError` with your answer, then run the cell again."
            return Verdict(exercise.id, "not attempted", message)
        case Stopped():
            advice, last_ten = "Look for a loop that never ends.", [(e.request, e.reply) for e in trial.wire[-10:]]
            if len(last_ten) == 10 and last_ten.count(last_ten[0]) == 10:
                advice = "It kept sending the same request, and got the same response. What should end it?"
            return not_yet("ends", f"Your code {error}, so it was stopped. {advice}", line)
        case SyntaxError() if not line:
            line = f"line {error.lineno}: {error.text.strip()}" if error.text else ""
            return not_yet("is valid Python", f"Python cannot read the file: {error.msg}.", line)
        case CourseError():
            return not_yet("runs", str(error), line)
    lead = "Your code raised" if line else f"Using your `{exercise.name}` as the exercise describes it raised"
    message = f"{lead} `{one_line(error)[:300].replace('`', chr(39))}`."
    if trial.wire and ((last := trial.wire[-1]).reply.status >= 400 or last.reply.dropped):
        said = last.reply.body.decode(errors="replace")[:260]
        message += f" Its last request, `{last.request.method} {last.request.path[:80]}`, got {last.outcome}"
        message += f": `{said}`" if said and not last.reply.dropped else "."
    return not_yet("runs", message, line)


def _own_line(error: BaseException) -> str:
    """The innermost line of the learner's code on the way to an exception."""
    frames = [(frame, number) for frame, number in traceback.walk_tb(error.__traceback__) if is_learners(frame)]
    if not frames:
        return _own_line(error.__cause__) if error.__cause__ else ""
    frame, number = frames[-1]
    return f"line {number}: {linecache.getline(frame.f_code.co_filename, number or 0).strip()}"[:200]


def _shortened(message: str) -> str:
    half = MAX_MESSAGE // 2
    return message if len(message) <= MAX_MESSAGE else f"{message[:half]} … {message[-half:]}"


def _no_input(prompt: str = "") -> str:
    raise EOFError("nobody can type an answer to input() during a check")


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, 1500 - self.tell())])
        return len(text)
