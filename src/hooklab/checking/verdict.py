"""What a check concludes, and the words for each way in which an answer can end."""

import linecache
import re
import traceback
from dataclasses import dataclass, field
from typing import Literal

from hooklab.checking.exercise import Exercise
from hooklab.checking.trial import NotYet, Trial
from hooklab.errors import CourseError
from hooklab_harness.interrupts import is_users, is_users_file
from hooklab_harness.watchdog import Stopped
from hooklab_harness.wire import Exchange

Status = Literal["passed", "not yet", "not attempted", "broken"]  # broken: the check failed, and not the answer
Stack = list[tuple[str, int]]  # each frame's file and line, innermost first
ADVICE = {
    "time": "Look for a loop or a wait that never ends.",
    "work": "Look for a loop that never ends.",
    "requests": "Look for a loop that never ends.",
    "memory": "Look for a list or a string that grows without end, or that holds more than it needs to.",
}
TAKES_A_LOCK = re.compile(r"(?<=with )[^(:]+(?=:)|[\w.]+(?=\.acquire\()")
HELD_LOCK = (
    "It was waiting for the lock `{}`. Does your code acquire it twice, or never release it? If not, a thread from "
    "an earlier cell held it when the check began: let that thread finish, or restart the kernel."
)
UNWRITTEN = "Replace `raise NotImplementedError` with your answer, then run the cell again."
LESSONS_OWN = (
    "A request carried the lesson's own credentials. Each check has new ones, so make your hook inside your answer, "
    "from its connection, and use none from an earlier cell."
)


@dataclass
class Verdict:
    status: Status
    message: str = ""
    point: str = ""  # the name of the first unmet point
    line: str = ""  # the learner's own line, when it raised or was stopped
    printed: str = ""
    worked: list[str] = field(default_factory=list)  # the points that were met, and did not fail later
    wire: list[Exchange] = field(default_factory=list)  # of the last scenario
    seed: int = 0
    is_certain: bool = True  # False for an error that the check did not expect: it may be the check's own


def unchanged(exercise: Exercise) -> Verdict:
    """The verdict on a starter that the learner has not changed."""
    if "raise NotImplementedError" in exercise.starter:
        return Verdict("not attempted", UNWRITTEN)
    return Verdict("not attempted", "This is the code as you got it. Change it, then run the cell again.")


def explain(error: BaseException, name: str, trial: Trial) -> Verdict:
    """The verdict on an answer called `name`, whose check ended in this error."""
    line = own_line(error)
    match error:
        case NotYet():
            verdict = _unmet(error, trial.unsent_error)
            verdict.line = verdict.line or line
        case NotImplementedError():
            return _unwritten(error)
        case Stopped():
            stack = [(frame.f_code.co_filename, number) for frame, number in traceback.walk_tb(error.__traceback__)]
            verdict = stopped(error, line, stack[::-1], trial.wire)
        case SyntaxError() if not line:
            line = f"line {error.lineno}: {error.text.strip()}" if error.text else ""
            return Verdict("not yet", f"Python cannot read the file: {error.msg}.", "is valid Python", line)
        case CourseError():
            verdict = Verdict("not yet", str(error), "runs", line, is_certain=False)
        case ImportError() | NameError() if not line:
            return Verdict("broken", f"It raised {quoted(error)}.")
        case _:
            lead = "Your code raised" if line else f"Using your `{name}` as the exercise describes it raised"
            message = f"{lead} {quoted(error)}.{_last_refusal(trial.wire)}"
            verdict = Verdict("not yet", message, "runs", line, is_certain=False)
    if trial.saw_lesson_credentials():
        verdict.message += f" {LESSONS_OWN}"
    return verdict


def stopped(stop: Stopped, line: str, stack: Stack, wire: list[Exchange]) -> Verdict:
    advice, last_ten = ADVICE[stop.cause], [(sent.request, sent.reply) for sent in wire[-10:]]
    if len(last_ten) == 10 and last_ten.count(last_ten[0]) == 10:
        advice = "It kept sending the same request, and got the same response. What should end it?"
    if stop.cause == "time" and (lock := _awaited_lock(stack)):
        advice = HELD_LOCK.format(lock)
    message = f"Your code {stop}, so it was stopped. {advice}"
    return Verdict("not yet", message, "ends", line, is_certain=stop.cause == "requests")


def interrupted(what: str, interrupt: KeyboardInterrupt) -> KeyboardInterrupt:
    """An interrupt that a notebook shows as one line, with the place that the learner's code had reached."""
    line = own_line_in(vars(interrupt).get("stack", [])) or own_line(interrupt)
    message = f"You stopped the {what}." + (f" Your code was at {line}" if line else "")
    short = KeyboardInterrupt(message)
    vars(short)["_render_traceback_"] = lambda: [message]
    return short


def own_line(error: BaseException) -> str:
    """The innermost line of the learner's code on the way to an exception."""
    frames = [(frame, number) for frame, number in traceback.walk_tb(error.__traceback__) if is_users(frame)]
    if not frames:
        return own_line(error.__cause__) if error.__cause__ else ""
    frame, number = frames[-1]
    return shown_line(frame.f_code.co_filename, number or 0)


def own_line_in(stack: Stack) -> str:
    """The innermost line of the learner's code in another process's stack."""
    return next((shown_line(file, number) for file, number in stack if is_users_file(file)), "")


def shown_line(file: str, number: int) -> str:
    return f"line {number}: {linecache.getline(file, number).strip()}"[:200]


def quoted(error: BaseException) -> str:
    from hooklab.sandbox.internals.masking import one_line

    return f"`{one_line(error)[:300].replace('`', chr(39))}`"


def _awaited_lock(stack: Stack) -> str:
    """The name of the lock, if the innermost line acquires one. A wait for a lock has no frame of its own."""
    places = (place for place in stack if not place[0].endswith(("/threading.py", "/hooklab_harness/watchdog.py")))
    found = TAKES_A_LOCK.search(linecache.getline(*next(places, ("", 0))))
    return found[0] if found else ""


def _unmet(unmet: NotYet, unsent: Exception | None) -> Verdict:
    """The verdict on an unmet point. If the answer's last call raised before it sent anything, that comes first."""
    line = own_line(unsent) if unsent else ""
    if unsent and line and (str(unsent) or repr(unsent))[:40] not in unmet.message:
        return Verdict("not yet", f"Your code raised {quoted(unsent)}. {unmet.message}", unmet.point, line)
    return Verdict("not yet", unmet.message, unmet.point, line)


def _unwritten(error: NotImplementedError) -> Verdict:
    raiser, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    if is_users(raiser):
        return Verdict("not attempted", UNWRITTEN)
    message = f"`{raiser.f_code.co_name}` was called, and your class does not define it. Check its spelling."
    return Verdict("not yet", message, "runs")


def _last_refusal(wire: list[Exchange]) -> str:
    if not wire or (wire[-1].reply.status < 400 and not wire[-1].reply.dropped):
        return ""
    last = wire[-1]
    said = "" if last.reply.dropped else last.reply.body.decode(errors="replace")[:260]
    ending = f": `{said}`" if said else "."
    return f" Its last request, `{last.request.method} {last.request.path[:80]}`, got {last.outcome}{ending}"
