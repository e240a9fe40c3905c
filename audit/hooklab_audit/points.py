"""The nine points. Each plans its faults at every request in turn, and stops at the first run that breaks it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from itertools import chain
from typing import Any
from urllib.parse import urljoin

from hooklab_audit.harness.secrets import carried, mask
from hooklab_audit.harness.secrets.search import Search
from hooklab_audit.replay import Replay, idempotency_key, leads_to, links
from hooklab_audit.report import LESSONS, CannotAudit, Point, Report
from hooklab_audit.runs import Run, Runner
from hooklab_audit.stage import STRANGER

WAIT = 20  # seconds, in Retry-After
FAULTS: dict[str, Callable[[Replay, dict[str, Any]], object]] = {
    "429": lambda replay, when: replay.fail_next(429, retry_after=WAIT, **when),
    "503": lambda replay, when: replay.fail_next(503, **when),
    "401": lambda replay, when: replay.fail_next(401, **when),
    "dropped connection": lambda replay, when: replay.drop_next(**when),
    "lost answer": lambda replay, when: replay.lose_next_answer(**when),
}
PASSING = ("429", "503", "dropped connection")


@dataclass
class Broken(Exception):
    sentence: str
    run: Run
    at: int  # the step to show the exchange from


class Untried(Exception):
    pass


def examine(runner: Runner, safe: list[str], waived: list[str]) -> Report:
    audit, points = Audit(runner, safe), {}
    for id in sorted(LESSONS, key=lambda id: id in ("timeout", "whole-result", "secrets")):  # these look at every run
        try:
            if id in waived:
                raise Untried("Waived.")
            points[id] = Point(id, "holds", audit.verdict(id))
        except Untried as reason:
            points[id] = Point(id, "not tried", str(reason))
        except Broken as broken:
            lines = [
                broken.sentence,
                *_exchange(broken.run, broken.at),
                f"The fix is in hooklab's lesson {LESSONS[id]}.",
            ]
            points[id] = Point(id, "fails", "\n".join(lines))
    return Report([points[id] for id in LESSONS])


class Audit:
    """A point's method returns why it holds, or raises Broken or Untried."""

    def __init__(self, runner: Runner, safe: list[str]) -> None:
        self.runner, self.usual = runner, runner.usual
        self.recorded = [runner.recording.interactions[step.index or 0] for step in self.usual.steps]
        self.requests = [step.exchange.request for step in self.usual.steps]
        self.lines = [f"{request.method} {request.path}" for request in self.requests]
        for pattern in safe:
            if not any(fnmatchcase(line, pattern) for line in self.lines):
                sent = self.usual.hide(", ".join(dict.fromkeys(self.lines)))
                raise CannotAudit(f"--safe {pattern!r} matches no request's method and path. The job sent: {sent}.")
        self.everywhere = range(len(self.requests))
        self.reads = [at for at in self.everywhere if self._is_safe(at, safe)]
        self.signed_in = [at for at in self.everywhere if self._carries(at, self.usual.secrets)]
        self.runs: list[tuple[str, int, Run]] = []
        self._played = cache(self._play)
        self._doubts: list[str] = []  # why the point in hand cannot be said to hold

    def verdict(self, id: str) -> str:
        self._doubts.clear()
        why: str = getattr(self, id.replace("-", "_"))()
        if self._doubts:
            raise Untried(self._doubts[0])
        return why

    def play(self, fault: str, at: int, times: int | None = 1) -> Run:
        return self._witnessed(fault, self._played(fault, at, times))

    def timeout(self) -> str:
        runs = [self.runner.watched, *(run for _, _, run in self.runs)]
        for run in runs:
            if None in run.timeouts:
                sentence = "A request had no read timeout, so a silent server would hold it for ever."
                raise Broken(sentence, run, [*run.untimed, 0][0])
        if not self.runner.watched.timeouts or any(run.unwatched for run in runs):
            raise Untried("The audit cannot see this HTTP library's timeouts.")
        return f"The longest read timeout is {max(filter(None, self.runner.watched.timeouts)):g} s."

    def retry_after(self) -> str:
        resent = False
        for at in self.everywhere:
            for run in (self.play("429", at), self.play("429", at, None)):
                for position, step in enumerate(run.steps):
                    again = next((later for later in run.steps[position + 1 :] if later.index == step.index), None)
                    if again and step.exchange.reply.planned:
                        resent, gap = True, again.exchange.at - step.exchange.at
                        if gap < WAIT - 0.1:
                            raise Broken(
                                f"Asked to wait {WAIT} s, the job sent the request again after {gap:.0f} s.",
                                run,
                                position,
                            )
        return "After a 429 the job " + ("waits as long as it is asked to." if resent else "sends nothing again.")

    def recovers(self) -> str:
        if not self.reads:
            raise Untried("The job makes no read. Name a request that is safe to repeat with --safe.")
        for at in self.reads:
            for fault in PASSING:
                if self._falls_short(run := self.play(fault, at)):
                    advice = "If you leave this to task retries, waive the point."
                    raise Broken(f"The job did not get past one {fault} on a read. {advice}", run, at)
        return "One 429, 503 or dropped connection on any read still gives the recorded result."

    def gives_up(self) -> str:
        for at in self.everywhere:
            for fault in ("401", *PASSING):
                if not (run := self.play(fault, at, None)).error:
                    raise Broken(f"A {fault} that never clears did not end in an error.", run, at)
        return "A 401, 429, 503 or dropped connection that never clears ends in an error."

    def whole_result(self) -> str:
        if self.usual.result is None:
            raise Untried("The job returns nothing to compare.")
        once = ((fault, at, self.play(fault, at)) for at in self.everywhere for fault in self._faults_at(at))
        for fault, at, run in chain(list(self.runs), once):
            if run.returned and not self._same_result(run):
                raise Broken(
                    f"After a fault ({fault}) the job returned something other than the recorded result.", run, at
                )
        return "Under every fault, the job returns the recorded result or raises."

    def write_once(self) -> str:
        writes = [
            at for at in self.everywhere if at not in self.reads and self.requests[at].method in ("POST", "PATCH")
        ]
        if not writes:
            raise Untried("The job makes no POST or PATCH that is unsafe to repeat.")
        for at in writes:
            run, keys = self.play("lost answer", at), dict[int | None, str]()
            for step in run.steps:
                request, write = step.exchange.request, self.requests[at]
                if (request.method, request.path) != (write.method, write.path):
                    continue
                index = self.usual.steps[at].index if step.index is None else step.index  # its query may have changed
                key = idempotency_key(request)
                if index in keys and not (key and key == keys[index]):
                    advice = "If that does no harm, name it with --safe."
                    raise Broken(
                        f"A write whose answer was lost was sent again, and not under one idempotency key. {advice}",
                        run,
                        at,
                    )
                keys[index] = key
        return "A write whose answer is lost is sent once, or again under the same idempotency key."

    def secrets(self) -> str:
        if not self.signed_in:
            raise Untried("The audit saw no credential in any request.")
        refused = ((fault, at, self.play(fault, at, None)) for at in self.everywhere for fault in ("401", *PASSING))
        for _, at, run in chain([("", 0, self.usual)], list(self.runs), refused):
            search = Search(run.secrets)
            for position, step in enumerate(run.steps):
                if any(search.matches(step.exchange.request.url)):
                    raise Broken("A credential is in a URL, where proxies and servers log it.", run, position)
            for place, text in (
                ("an exception's text", run.error),
                ("a log", run.logged),
                ("printed output", run.printed),
            ):
                for line in text.splitlines():
                    if any(search.matches(line)):
                        raise Broken(f"A credential reached {place}: {run.hide(line).strip()[:200]}", run, at)
        return "No credential reached a URL, a log, printed output or an exception's text."

    def other_host(self) -> str:
        if not self.signed_in:
            raise Untried("The audit saw no credential in any request.")
        redirects = (("a redirect", at, self.play("redirect", at)) for at in self.signed_in)
        followed = list(self._followed_links())
        strays = (("a link", at, self._play_stray(at, link)) for at, link in followed)
        for lure, at, run in chain(redirects, strays):
            offered = [step.exchange.reply.headers.get("Location") for step in run.steps]
            for request in (step.exchange.request for step in run.steps):
                if request.url in offered:  # whatever is in it, the service chose to give away
                    request = replace(request, url=f"//{request.host}")
                if request.host == STRANGER and carried(request, run.secrets):
                    raise Broken(f"A credential followed {lure} to another host.", run, at)
        return "No credential follows a redirect" + (
            " or a link to another host." if followed else " to another host. The job follows no link."
        )

    def token_renewal(self) -> str:
        with_a_token = [
            at
            for at in self.everywhere
            if not self.recorded[at].token_field and self._carries(at, set(self.usual.tokens))
        ]
        if not with_a_token:
            raise Untried("The recording has no token request whose token is then used.")
        for at in with_a_token:
            if self._falls_short(run := self.play("expired token", at)):
                raise Broken("When its token was refused partway, the job did not get a new one and finish.", run, at)
        return "A 401 at any request gets a new token, and the job finishes."

    def _play(self, fault: str, at: int, times: int | None) -> Run:
        """A lasting fault spares other endpoints, whose errors could hide that the job swallowed this one's."""
        when = {"only": self.lines[at], "after": sum(self.lines[at] in one for one in self.lines[:at]), "times": times}

        def plan(replay: Replay) -> None:
            if fault in FAULTS:
                FAULTS[fault](replay, when)
            else:
                replay.twists[at] = fault

        self.runs.append((fault, at, run := self.runner.run(plan)))
        return run

    def _play_stray(self, at: int, link: str) -> Run:
        run = self.runner.run(lambda replay: setattr(replay, "stray_link", (self.usual.steps[at].index, link)))
        self.runs.append(("link to another host", at, run))
        return self._witnessed("link to another host", run)

    def _witnessed(self, fault: str, run: Run) -> Run:
        if not any(step.exchange.reply.planned for step in run.steps):
            self._doubts.append(f"The audit did not see the job meet a fault ({fault}). {run.ending}")
        return run

    def _followed_links(self) -> Iterator[tuple[int, str]]:
        for at, interaction in enumerate(self.recorded):
            later = [self.requests[each].url for each in self.signed_in if each > at]
            for link in dict.fromkeys(links(interaction)):
                with suppress(ValueError, KeyError):  # it is no URL after all
                    if any(leads_to(urljoin(interaction.request.url, link), url) for url in later):
                        yield at, link

    def _faults_at(self, at: int) -> tuple[str, ...]:
        has_a_body = len(self.recorded[at].reply.body) > 1
        return (*PASSING, "answer cut short") if has_a_body else PASSING

    def _is_safe(self, at: int, safe: list[str]) -> bool:
        request = self.requests[at]
        named = any(fnmatchcase(self.lines[at], pattern) for pattern in safe)
        return named or request.method in ("GET", "HEAD", "OPTIONS") or bool(self.recorded[at].token_field)

    def _carries(self, at: int, secrets: set[str]) -> bool:
        return bool(carried(self.requests[at], secrets))

    def _same_result(self, run: Run) -> bool:
        return (
            mask(repr(run.result), run.tokens) == mask(repr(self.usual.result), self.usual.tokens)
            or run.result == self.usual.result
        )

    def _falls_short(self, run: Run) -> bool:
        """Whether the job failed to finish, through no gap in the recording."""
        done = {step.index for step in run.steps if step.landed}
        if run.returned and self._same_result(run) and done >= {step.index for step in self.usual.steps}:
            return False
        unknown = [at for at, step in enumerate(run.steps) if step.index is None]
        if unknown:
            request = run.shown()[unknown[0]].request
            self._doubts.append(f"The job sent {request.method} {request.url}, which the recording cannot answer.")
        return not unknown


def _exchange(run: Run, at: int) -> list[str]:
    shown = run.shown()[at:]
    lines = [f"{each.request.method} {each.request.url[:150]} → {each.outcome}" for each in shown[:3]]
    return [*lines, *[f"… and {len(shown) - 3} more"] * (len(shown) > 3), run.ending]
