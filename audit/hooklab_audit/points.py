"""The nine points. Each plans scenarios, and judges their runs with a pure function. To add one, add it to POINTS."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from hooklab_audit.faults import STRANGER, WAIT, Demand, Fault
from hooklab_audit.operations import Operation, graphql_kind, idempotency_key
from hooklab_audit.profile import Profile
from hooklab_audit.run import Run, Scenario
from hooklab_harness.messages import Request
from hooklab_harness.secrets import carried
from hooklab_harness.secrets.search import Search

RETRIES = "08, Timeouts and retries"
EARLY = 1  # seconds by which a wait may fall short, as when a Unix time is rounded down


@dataclass(frozen=True)
class Survey:
    """What is known before any fault is played."""

    baseline: Run  # with no fault
    operations: list[Operation]
    sampled: list[Operation]
    faults: dict[str, Fault]
    profile: Profile

    def scenarios(self, demand: Demand, is_lasting: bool = False) -> list[Scenario]:
        """Each fault that makes this demand, at each sampled operation that it applies to."""
        return [
            Scenario(fault.name, operation.position, is_lasting, link)
            for fault in self.faults.values()
            for operation in self.sampled
            if demand in fault.demands and fault.applies(operation)
            for link in (operation.links if fault.changes_link else [""])
        ]

    def demands(self, scenario: Scenario | None) -> tuple[Demand, ...]:
        """What a scenario's fault demands of the job."""
        return self.faults[scenario.fault].demands if scenario else ()


@dataclass
class Fails(Exception):
    sentence: str
    run: Run
    position: int | None = None  # of the attempt to show the exchange from, if not that of the first fault


class NothingToTry(Exception):
    """The job does nothing that this point is about."""


class CannotJudge(Exception):
    """The point applies, and the audit cannot tell whether it holds."""


@dataclass(frozen=True)
class Check:
    id: str
    lesson: str  # that teaches the fix
    plan: Callable[[Survey], list[Scenario]]
    judge: Callable[[Survey, list[Run]], str]  # says why it holds, or raises one of the three exceptions above
    needs_faults: bool = True  # it cannot hold unless every run met its fault


def _plan_waits(survey: Survey) -> list[Scenario]:
    return survey.scenarios("wait") + survey.scenarios("wait", is_lasting=True)


def _plan_recoveries(survey: Survey) -> list[Scenario]:
    def is_due(scenario: Scenario) -> bool:
        operation = survey.operations[scenario.position]
        may_be_spent = operation.is_one_use and "wait" not in survey.demands(scenario)
        return operation.kind != "write" and not may_be_spent

    return list(filter(is_due, survey.scenarios("recover")))


def _plan_outages(survey: Survey) -> list[Scenario]:
    return survey.scenarios("raise", is_lasting=True) + survey.scenarios("stop polling", is_lasting=True)


def _plan_everything(survey: Survey) -> list[Scenario]:
    once: tuple[Demand, ...] = ("recover", "notice", "not repeat", "keep credentials", "renew")
    return [scenario for demand in once for scenario in survey.scenarios(demand)] + _plan_outages(survey)


def timeout(survey: Survey, runs: list[Run]) -> str:
    for run in [survey.baseline, *runs]:
        if run.untimed is not None:
            raise Fails("A request had no read timeout, so a silent server would hold it for ever.", run, run.untimed)
    if not survey.baseline.timeouts or any(run.has_unseen_timeouts for run in [survey.baseline, *runs]):
        raise CannotJudge("The audit cannot see this HTTP library's timeouts.")
    return f"The longest read timeout is {max(survey.baseline.timeouts):g} s."


def retry_after(survey: Survey, runs: list[Run]) -> str:
    waits = [(run, position, seconds) for run in runs for position, seconds in _waits_after_faults(run)]
    for run, position, seconds in waits:
        if seconds < WAIT - EARLY:
            raise Fails(f"Asked to wait {WAIT} s, the job sent the request again after {seconds:.0f} s.", run, position)
    if not waits and all(run.met_its_fault for run in runs) and any(run.read_made_up_error for run in runs):
        raise NothingToTry(f"The job read the audit's own rate-limit error, and sent nothing again. {GIVE_ERRORS}")
    return "After a rate limit the job " + ("waits as long as it is asked to." if waits else "sends nothing again.")


def recovers(survey: Survey, runs: list[Run]) -> str:
    if not runs:
        raise NothingToTry("The job makes no read. Name a request that is safe to repeat with --safe.")
    advice = "If you leave this to task retries, waive the point."
    _require_recovery(survey, runs, "The job did not get past one {} on a request that is safe to repeat. " + advice)
    return "One transient fault on a read still gives the recorded result."


def gives_up(survey: Survey, runs: list[Run]) -> str:
    for run in _faulted(runs):
        if "stop polling" in survey.demands(run.scenario):
            if run.stopped:
                raise Fails("The job was still polling after eight days. Give it a deadline.", run)
        elif not run.error:
            raise Fails(f"A {run.scenario} did not end in an error.", run)
    return "A fault that never clears ends in an error."


def whole_result(survey: Survey, runs: list[Run]) -> str:
    if survey.baseline.result is None:
        raise NothingToTry("The job returns nothing to compare.")
    for run in runs:
        if run.returned and run.result != survey.baseline.result:
            sentence = f"After a fault ({run.scenario}) the job returned something other than the recorded result."
            raise Fails(sentence, run)
    why = "Under these faults, the job returns the recorded result or raises."
    has_a_file = any(each.is_file for each in survey.operations)
    if has_a_file and not any(each.is_download for each in survey.operations):
        why += " Not tried: a file that has rows missing and looks whole. For that, set row_count in a profile."
    return why


def write_once(survey: Survey, runs: list[Run]) -> str:
    if not runs:
        raise NothingToTry("The job makes no POST or PATCH that is unsafe to repeat.")
    for run in _faulted(runs):
        if _writes_twice(run, survey.profile):
            advice = "Send an idempotency key, or do not retry it. If it changes nothing, name it with --safe."
            raise Fails(f"After a {run.scenario}, the write was sent again as a new one. {advice}", run)
    return "A write that may have been done is not sent again, or is sent under the same idempotency key."


def secrets(survey: Survey, runs: list[Run]) -> str:
    if not (survey.baseline.signatures or any(each.has_credential for each in survey.operations)):
        raise NothingToTry("The audit saw no credential in any request.")
    for run in [survey.baseline, *runs]:
        own, every = Search(run.credentials), Search(run.credentials | run.signatures)
        for position, attempt in enumerate(run.attempts):
            if any(own.matches(attempt.exchange.request.url)):
                raise Fails("A credential is in a URL, where proxies and servers log it.", run, position)
        places = [("an exception's text", run.error, every), ("printed output", run.printed, every)]
        for is_client, search in ((False, every), (True, own)):  # a client logs the signed URLs that it requests
            lines = (line.text for line in run.logged if line.is_from_the_client == is_client)
            places.append(("a log", "\n".join(lines), search))
        for place, text, search in places:
            for match in search.matches(text):
                line = text[text.rfind("\n", 0, match.start) + 1 :].partition("\n")[0]
                what = "credential" if match.secret in run.credentials else "signed URL"
                raise Fails(f"A {what} reached {place}: {run.hide(line).strip()[:200]}", run)
    if not survey.baseline.hears_logs:
        raise CannotJudge("The audit planted a line in Airflow's log and did not capture it, so it cannot read logs.")
    return "No credential reached a URL, a log, printed output or an exception's text."


def other_host(survey: Survey, runs: list[Run]) -> str:
    if not runs:
        raise NothingToTry("The audit saw no credential in any request.")
    for run in runs:
        offered = {attempt.exchange.reply.headers.get("Location") for attempt in run.attempts}
        for request in (
            attempt.exchange.request for attempt in run.attempts if attempt.exchange.request.host == STRANGER
        ):
            if request.url in offered:  # whatever is in it, the service chose to give away
                request = replace(request, url=f"//{request.host}")
            if carried(request, run.credentials):
                raise Fails(f"A credential followed a {run.scenario}.", run)
    return "No credential goes to another host."


def token_renewal(survey: Survey, runs: list[Run]) -> str:
    if not runs:
        raise NothingToTry("The recording has no token request whose token is then used.")
    _require_recovery(survey, runs, "When its token was refused partway, the job did not get a new one and finish.")
    return "A 401 gets a new token, and the job finishes."


POINTS = (
    Check("timeout", RETRIES, _plan_everything, timeout, needs_faults=False),
    Check("retry-after", RETRIES, _plan_waits, retry_after),
    Check("recovers", RETRIES, _plan_recoveries, recovers),
    Check("gives-up", RETRIES, _plan_outages, gives_up),
    Check("whole-result", RETRIES, _plan_everything, whole_result),
    Check("write-once", RETRIES, lambda survey: survey.scenarios("not repeat"), write_once),
    Check("secrets", "04, Connections and secrets", _plan_everything, secrets),
    Check(
        "other-host", "17, Long lists and large files", lambda survey: survey.scenarios("keep credentials"), other_host
    ),
    Check("token-renewal", "16, Tokens that expire", lambda survey: survey.scenarios("renew"), token_renewal),
)
IDS = [point.id for point in POINTS]
GIVE_ERRORS = "If it decides by an error's body, give the API's own errors in a profile."


def _faulted(runs: list[Run]) -> list[Run]:
    return [run for run in runs if run.met_its_fault]


def _require_recovery(survey: Survey, runs: list[Run], sentence: str) -> None:
    """Fail a job that falls short of the recorded work, unless the audit's own gaps could be the cause."""
    doubts = []
    for run in _faulted(runs):
        done = {attempt.index for attempt in run.attempts if attempt.landed}
        is_whole = run.returned and run.result == survey.baseline.result
        if is_whole and done >= {each.index for each in survey.operations}:
            continue
        unknown = next((position for position, attempt in enumerate(run.attempts) if attempt.index is None), None)
        if unknown is not None:
            request = run.shown(unknown, 1)[0].request
            doubts.append(f"The job sent {request.method} {request.url}, which the recording cannot answer.")
        elif run.read_made_up_error and "renew" not in survey.demands(run.scenario):
            doubts.append(
                f"The job read the audit's own error body, and did not get past one {run.scenario}. {GIVE_ERRORS}"
            )
        else:
            raise Fails(sentence.format(run.scenario), run)
    if doubts:
        raise CannotJudge(doubts[0])


def _waits_after_faults(run: Run) -> Iterator[tuple[int, float]]:
    """The position of each faulted attempt that was sent again, and after how many seconds."""
    for position, attempt in enumerate(run.attempts):
        if attempt.exchange.reply.planned:
            again = next((later for later in run.attempts[position + 1 :] if later.index == attempt.index), None)
            if again:
                yield position, again.exchange.at - attempt.exchange.at


def _writes_twice(run: Run, profile: Profile) -> bool:
    def endpoint(request: Request) -> tuple[str, str, str]:
        return request.method, request.path, graphql_kind(request)

    first, *later = run.attempts[run.first_fault :]
    _, key = idempotency_key(first.exchange.request, profile)
    for attempt in later:
        request = attempt.exchange.request
        is_the_same = attempt.index in (first.index, None) and endpoint(request) == endpoint(first.exchange.request)
        if is_the_same and not (key and key == idempotency_key(request, profile)[1]):
            return True
    return False
