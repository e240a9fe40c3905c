"""A drill's check: the three methods with no fault, and then under each one.

It demands only what the docs and the task state.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from hooklab.checking import Trial, brief
from hooklab.checking.trial import NotYet
from hooklab.drills import points
from hooklab.drills.drill import Drill
from hooklab.drills.scenario import Call, Scenario
from hooklab.drills.styles.authentication import OAuthWithAudience

NewScenario = Callable[[], Scenario]
MOST_ATTEMPTS = 10
EARLY = 1  # seconds by which a wait may fall short, as when a Unix time is rounded down


def check(drill: Drill, t: Trial, hook_class: Callable[..., Any]) -> None:
    new = partial(Scenario, t, drill, hook_class)
    try:
        for step in (_gets, _lists, _creates, _raises, _retries, _gives_up, _waits, _writes_once, _keeps_token):
            step(new)
    except NotYet as unmet:
        if advice := points.advice(drill).get(unmet.point):
            unmet.message += f" {advice.where}"
        raise


def _gets(new: NewScenario) -> None:
    scenario = new()
    _expect_record(scenario, scenario.get(points.GETS), points.GETS, "")
    scenario.t.tick(points.GETS)
    call = scenario.get(points.MISSES, f"{scenario.drill.noun[:3]}_{scenario.t.word()}")
    if call.error or call.value is not None:
        call.fail(points.MISSES, f"For an id that does not exist, {call}. It should return `None`.")
    scenario.t.tick(points.MISSES)


def _lists(new: NewScenario) -> None:
    scenario = new()
    _expect_all(scenario, scenario.list_all(points.LISTS), points.LISTS, "")
    del scenario.api.records[scenario.drill.max_page :]
    _expect_all(scenario, scenario.list_all(points.LISTS), points.LISTS, "The same hook read a shorter list. ")
    scenario.api.records.clear()
    _expect_all(scenario, scenario.list_all(points.LISTS), points.LISTS, "The list was empty. ")
    scenario.t.tick(points.LISTS)


def _creates(new: NewScenario) -> None:
    scenario = new()
    for lead in ("", "The same hook created a second record. "):
        fields = scenario.new_fields()
        _expect_created(scenario, scenario.create(points.CREATES, fields), fields, points.CREATES, lead)
    scenario.t.tick(points.CREATES)


def _raises(new: NewScenario) -> None:
    scenario = new()
    errors, path = scenario.drill.errors, scenario.drill.path

    def expect_error(call: Call, what: str) -> None:
        if not call.error:
            call.fail(points.RAISES, f"{what}, and {call}. It should raise an exception.")

    expect_error(
        scenario.create(points.RAISES, dict.fromkeys(scenario.new_fields(), "")), "The API refused an empty field"
    )
    forbidden = f"the error `{errors.spelt('forbidden')}`"
    scenario.api.fail_next(403, times=None, only=path)
    expect_error(scenario.get(points.RAISES), f"The record exists, but the request got {forbidden}")
    scenario.api.recover()
    scenario.api.fail_next(403, after=1, times=None, only=path)
    expect_error(scenario.list_all(points.RAISES), f"The second page got {forbidden}")
    scenario.api.recover()
    scenario.api.revoke_token()
    expect_error(scenario.get(points.RAISES), "The credentials had been revoked")
    scenario.t.tick(points.RAISES)


def _retries(new: NewScenario) -> None:
    scenario = new()
    path = scenario.drill.path
    scenario.api.fail_next(503, only=path)
    scenario.api.fail_next(502, html=True, only=path)
    call = scenario.get(points.RETRIES)
    if call.sent and (status := call.sent[-1].reply.status) >= 500:
        got = f"Attempt {len(call.sent)} got a {status}" + (" with an HTML body" if status == 502 else "")
        call.fail(points.RETRIES, f"{got}, and {call}. That error is transient, so retry the request.")
    _expect_record(scenario, call, points.RETRIES, "The third attempt succeeded. ")
    if not scenario.t.clock.sleeps and not scenario.t.clock.pauses:
        call.fail(points.RETRIES, "`get_record` made three attempts without a wait. Sleep before each retry.")
    scenario.api.drop_next(after=1, only=path)
    scenario.api.fail_next(500, after=1, only=path)
    call = scenario.list_all(points.RETRIES)
    if call.error and call.sent and call.sent[-1].reply.planned:
        got = "no response" if call.sent[-1].reply.dropped else "a 500"
        call.fail(points.RETRIES, f"The request for a page got {got}, and {call}. Retry the request.")
    _expect_all(scenario, call, points.RETRIES, "Two pages had to be retried. ")
    scenario.t.tick(points.RETRIES)


def _gives_up(new: NewScenario) -> None:
    scenario = new()
    scenario.api.fail_next(503, times=MOST_ATTEMPTS, only=scenario.drill.path)
    call = scenario.get(points.GIVES_UP)
    if len(call.sent) > MOST_ATTEMPTS:
        call.fail(points.GIVES_UP, f"`get_record` was still trying after {MOST_ATTEMPTS} responses with a 503.")
    if not call.error:
        call.fail(points.GIVES_UP, f"Every attempt got a 503, and {call}. It should raise an exception.")
    scenario.t.tick(points.GIVES_UP)


def _waits(new: NewScenario) -> None:
    scenario = new()
    seconds = scenario.t.random.randint(41, 59)  # longer than any usual backoff, and than a signature lasts

    def expect_wait(call: Call) -> None:
        for refused, again in zip(call.sent, call.sent[1:], strict=False):
            waited = again.at - refused.at
            if refused.reply.planned and waited < seconds - EARLY:
                message = f"The API asked for a wait of {seconds} s, and `{call.method}` waited {waited:.0f} s."
                call.fail(points.WAITS, message)
            if refused.reply.planned and waited > 10 * seconds:
                call.fail(points.WAITS, f"The API asked for {seconds} s, and `{call.method}` waited {waited:.0f} s.")

    scenario.api.fail_next(429, retry_after=seconds, after=1, only=scenario.drill.path)
    expect_wait(call := scenario.list_all(points.WAITS))
    _expect_all(scenario, call, points.WAITS, "The second page was over the rate limit. ")
    scenario.api.fail_next(429, retry_after=seconds, only=scenario.drill.path)
    fields = scenario.new_fields()
    expect_wait(call := scenario.create(points.WAITS, fields))
    _expect_created(scenario, call, fields, points.WAITS, "A write was over the rate limit, so it may be sent again. ")
    scenario.t.tick(points.WAITS)


def _writes_once(new: NewScenario) -> None:
    scenario = new()
    write = f"POST /{scenario.drill.path}"
    for lead, plan in (
        ("The API created the record, and then the connection was lost. ", scenario.api.lose_next_answer),
        (
            "The API created the record, and then responded with a 504. ",
            partial(scenario.api.fail_next, 504, lands=True),
        ),
    ):
        plan(only=write)
        fields = scenario.new_fields()
        call = scenario.create(points.WRITES_ONCE, fields)
        may_raise = not scenario.drill.repeats.has_key and len(_stored(scenario, fields)) <= 1
        if not (call.error and may_raise):
            _expect_created(scenario, call, fields, points.WRITES_ONCE, lead)
    scenario.t.tick(points.WRITES_ONCE)


def _keeps_token(new: NewScenario) -> None:
    scenario = new()
    if isinstance(auth := scenario.drill.auth, OAuthWithAudience):
        call = scenario.list_all(points.KEEPS_TOKEN)
        if len(scenario.api.tokens) >= len(call.sent):
            message = (
                f"`list_records` got {len(scenario.api.tokens)} tokens for {len(call.sent)} requests. Reuse the first."
            )
            call.fail(points.KEEPS_TOKEN, message)
        scenario.t.clock.skip(auth.lifetime + 1)
        _expect_record(scenario, scenario.get(points.KEEPS_TOKEN), points.KEEPS_TOKEN, "The token had expired. ")


def _expect_record(scenario: Scenario, call: Call, point: str, lead: str) -> None:
    wanted = scenario.api.records[1]
    if call.value != wanted:
        call.fail(point, f"{lead}{call}. It should return `{wanted}`.{_last_response(call)}")


def _expect_all(scenario: Scenario, call: Call, point: str, lead: str) -> None:
    wanted, got = scenario.api.records, call.value
    if not isinstance(got, list | tuple):
        call.fail(point, f"{lead}{call}. It should give {len(wanted)} records.{_last_response(call)}")
    if strange := [item for item in got if item not in wanted]:
        call.fail(point, f"{lead}`list_records` gave `{brief(strange[0])}`, which is not one whole record.")
    missing = [number for number, record in enumerate(wanted, 1) if record not in got]
    if missing or len(got) != len(wanted):
        problem = f"The first that is missing is number {missing[0]}" if missing else "Some came twice"
        counts = f"`list_records` gave {len(got)} records from {len(call.sent)} requests, and there are {len(wanted)}"
        call.fail(point, f"{lead}{counts}. {problem}.")


def _expect_created(scenario: Scenario, call: Call, fields: dict[str, str], point: str, lead: str) -> None:
    stored = _stored(scenario, fields)
    if len(stored) > 1:
        call.fail(point, f"{lead}`create_record` sent it again, and now it exists {len(stored)} times.")
    if not stored:
        call.fail(point, f"{lead}{call}, and the API has no record with those fields.{_last_response(call)}")
    if call.value != stored[0]:
        call.fail(point, f"{lead}{call}. It should return `{stored[0]}`.")


def _stored(scenario: Scenario, fields: dict[str, str]) -> list[dict[str, str]]:
    return [record for record in scenario.api.records if record | fields == record]


def _last_response(call: Call) -> str:
    """What the API said last, if the hook gave nothing and its error does not say."""
    if not call.sent or call.value is not None or call.sent[-1].reply.dropped:
        return ""
    last = call.sent[-1]
    said = last.reply.body.decode()[:140]
    return "" if said[:30] in str(call) else f" The last response was {last.outcome}: `{said}`."
