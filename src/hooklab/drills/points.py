"""The points of a drill's check, each with the place in the docs and in the course that explains it."""

from typing import NamedTuple

from hooklab.drills.drill import Drill
from hooklab.drills.styles import Style

IS_MADE = "is made from a connection id"
AUTHENTICATES = "authenticates"
GETS = "gets a record"
MISSES = "returns None for a missing record"
LISTS = "reads every page"
CREATES = "creates a record"
RAISES = "raises on an error"
RETRIES = "retries a read"
GIVES_UP = "gives up in the end"
WAITS = "waits for the rate limit"
WRITES_ONCE = "handles a lost response to a write"
KEEPS_TOKEN = "reuses and renews its token"
KEEPS_SECRET = "keeps secrets out of logs"


class Advice(NamedTuple):
    docs: str  # the heading to read in the docs or the task
    lesson: tuple[str, str]  # its number, and the section
    hint: str

    @property
    def where(self) -> str:
        return f"See “{self.docs}”. Lesson {self.lesson[0]} teaches this, in “{self.lesson[1]}”."


def advice(drill: Drill) -> dict[str, Advice]:
    """The advice for each point. The first is for someone who has not been checked yet."""

    def by(style: Style, docs: str) -> Advice:
        return Advice(docs, style.lesson, " ".join(style.text("hint").split()))

    task, one = "Your task", f"Get one {drill.noun}"
    start = "Start from lesson 05's hook. Make `get_record` work first, and look at `lab.wire()` after each call."
    retry = "Move the sending into `_send`, and make `_request` a loop of five attempts that sleeps between them."
    sign = f"the error code `{drill.errors.spelt('not_found')}`" if drill.errors.is_in_200 else "the status code `404`"
    missing = f"In `get_record`, return `None` only for {sign}. Let every other error propagate."
    return {
        IS_MADE: Advice(task, ("05", "A custom hook"), start),
        "does nothing at parse time": Advice(task, ("05", "Three common bugs"), "Read the connection in `_send`."),
        "uses its connection": Advice(task, ("05", "A custom hook"), "Build each URL with `url_from_endpoint`."),
        AUTHENTICATES: by(drill.auth, "Authentication"),
        "has a timeout": Advice(task, ("08", "Timeouts"), "Give `timeout=30` to every request."),
        GETS: Advice(one, ("06", "Return None for a missing record"), "Copy the sample, and remove any envelope."),
        MISSES: Advice("Errors", ("06", "Return None for a missing record"), missing),
        LISTS: by(drill.pagination, f"List {drill.plural}"),
        CREATES: by(drill.body, f"Create {drill.a_noun}"),
        RAISES: by(drill.errors, "Errors"),
        RETRIES: Advice("Errors", ("08", "The retry loop"), f"{retry} Also retry a `requests.ConnectionError`."),
        GIVES_UP: Advice("Errors", ("08", "The retry loop"), "After the last attempt, `raise` the error."),
        WAITS: by(drill.limit, "Rate limits"),
        WRITES_ONCE: by(drill.repeats, f"Create {drill.a_noun}"),
        KEEPS_TOKEN: by(drill.auth, "Authentication"),
        KEEPS_SECRET: Advice(task, ("04", "A password in a log"), "Log the status code, and not headers or URLs."),
    }
