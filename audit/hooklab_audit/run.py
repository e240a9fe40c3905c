"""One run of the job, as plain data: what was planned, and what happened."""

from dataclasses import dataclass, field

from hooklab_harness.secrets import Secrets
from hooklab_harness.wire import Exchange, masked


@dataclass(frozen=True)
class Scenario:
    """One fault, aimed at one operation."""

    fault: str  # its name
    position: int  # of the operation
    is_lasting: bool = False
    link: str = ""  # for a fault that changes a link, which one

    def __str__(self) -> str:
        return f"{self.fault} that never clears" if self.is_lasting else self.fault


@dataclass(frozen=True)
class Attempt:
    """One request that the job sent, and what became of it."""

    exchange: Exchange
    index: int | None  # of the recorded interaction that the request stands for
    landed: bool  # whether the service did the work


@dataclass(frozen=True)
class LogLine:
    text: str
    is_from_the_client: bool = False  # an HTTP library wrote it


@dataclass
class Run:
    scenario: Scenario | None = None
    attempts: list[Attempt] = field(default_factory=list)
    result: str | None = None  # equal for equal results
    error: str = ""  # the text of the exception, and of those that caused it
    stopped: str = ""
    credentials: set[str] = field(default_factory=set)  # the job's own, and its tokens
    tokens: list[str] = field(default_factory=list)
    signatures: set[str] = field(default_factory=set)  # from the signed URLs that it was given
    logged: list[LogLine] = field(default_factory=list)
    printed: str = ""
    hears_logs: bool = True  # whether the lines that the audit planted were captured
    timeouts: set[float] = field(default_factory=set)
    untimed: int | None = None  # the first attempt whose response was read with no timeout
    has_unseen_timeouts: bool = False
    read_made_up_error: bool = False  # it parsed an error body that is the audit's, and not the API's
    violations: list[str] = field(default_factory=list)  # what it tried to reach outside the sandbox
    shares_files: bool = False  # it wrote to a file that other runs would write to as well

    @property
    def returned(self) -> bool:
        return not (self.error or self.stopped)

    @property
    def first_fault(self) -> int | None:
        return next(
            (position for position, attempt in enumerate(self.attempts) if attempt.exchange.reply.planned), None
        )

    @property
    def met_its_fault(self) -> bool:
        return self.first_fault is not None

    @property
    def ending(self) -> str:
        if self.stopped:
            return f"The job {self.stopped}, and was stopped."
        first_line = self.error.partition("\n")[0]
        text = self.hide(f"raised {first_line}" if self.error else f"returned {self.result}")
        return f"The job {text[:200]}…" if len(text) > 200 else f"The job {text}"

    def shown(self, start: int, count: int) -> list[Exchange]:
        """Some of the exchanges, masked."""
        return masked([attempt.exchange for attempt in self.attempts[start : start + count]], self._secrets())

    def hide(self, text: str) -> str:
        """A text without the secrets that this run was given, sent or received."""
        return self._secrets().hide(text)

    def _secrets(self) -> Secrets:
        secrets = Secrets(self.credentials | self.signatures)
        for attempt in self.attempts:
            secrets.learn_exchange(attempt.exchange.request, attempt.exchange.reply)
        return secrets
