"""A drill's check: the three methods on a good day, and then on bad ones.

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
    day = new()
    _expect_record(day, day.get(points.GETS), points.GETS, "")
    day.t.tick(points.GETS)
    call = day.get(points.MISSES, f"{day.drill.noun[:3]}_{day.t.word()}")
    if call.error or call.value is not None:
        call.fail(points.MISSES, f"For an id that does not exist, {call}. It should return `None`.")
    day.t.tick(points.MISSES)


def _lists(new: NewScenario) -> None:
    day = new()
    _expect_all(day, day.list_all(points.LISTS), points.LISTS, "")
    del day.api.records[day.drill.max_page :]
    _expect_all(day, day.list_all(points.LISTS), points.LISTS, "The same hook read a shorter list. ")
    day.api.records.clear()
    _expect_all(day, day.list_all(points.LISTS), points.LISTS, "The list was empty. ")
    day.t.tick(points.LISTS)


def _creates(new: NewScenario) -> None:
    day = new()
    for lead in ("", "The same hook created a second record. "):
        fields = day.new_fields()
        _expect_created(day, day.create(points.CREATES, fields), fields, points.CREATES, lead)
    day.t.tick(points.CREATES)


def _raises(new: NewScenario) -> None:
    day = new()
    errors, path = day.drill.errors, day.drill.path

    def expect_error(call: Call, what: str) -> None:
        if not call.error:
            call.fail(points.RAISES, f"{what}, and {call}. It should raise an exception.")

    expect_error(day.create(points.RAISES, dict.fromkeys(day.new_fields(), "")), "The API refused an empty field")
    forbidden = f"the error `{errors.spelt('forbidden')}`"
    day.api.fail_next(403, times=None, only=path)
    expect_error(day.get(points.RAISES), f"The record exists, but the request got {forbidden}")
    day.api.recover()
    day.api.fail_next(403, after=1, times=None, only=path)
    expect_error(day.list_all(points.RAISES), f"The second page got {forbidden}")
    day.api.recover()
    day.api.revoke_token()
    expect_error(day.get(points.RAISES), "The credentials had been revoked")
    day.t.tick(points.RAISES)


def _retries(new: NewScenario) -> None:
    day = new()
    path = day.drill.path
    day.api.fail_next(503, only=path)
    day.api.fail_next(502, html=True, only=path)
    call = day.get(points.RETRIES)
    if call.sent and (status := call.sent[-1].reply.status) >= 500:
        got = f"Attempt {len(call.sent)} got a {status}" + " with an HTML body" * (status == 502)
        call.fail(points.RETRIES, f"{got}, and {call}. That error is transient, so retry the request.")
    _expect_record(day, call, points.RETRIES, "The third attempt succeeded. ")
    if not day.t.clock.sleeps and not day.t.clock.pauses:
        call.fail(points.RETRIES, "`get_record` made three attempts without a wait. Sleep before each retry.")
    day.api.drop_next(after=1, only=path)
    day.api.fail_next(500, after=1, only=path)
    call = day.list_all(points.RETRIES)
    if call.error and call.sent and call.sent[-1].reply.planned:
        got = "no response" if call.sent[-1].reply.dropped else "a 500"
        call.fail(points.RETRIES, f"The request for a page got {got}, and {call}. Retry the request.")
    _expect_all(day, call, points.RETRIES, "Two pages had to be retried. ")
    day.t.tick(points.RETRIES)


def _gives_up(new: NewScenario) -> None:
    day = new()
    day.api.fail_next(503, times=MOST_ATTEMPTS, only=day.drill.path)
    call = day.get(points.GIVES_UP)
    if len(call.sent) > MOST_ATTEMPTS:
        call.fail(points.GIVES_UP, f"`get_record` was still trying after {MOST_ATTEMPTS} responses with a 503.")
    if not call.error:
        call.fail(points.GIVES_UP, f"Every attempt got a 503, and {call}. It should raise an exception.")
    day.t.tick(points.GIVES_UP)


def _waits(new: NewScenario) -> None:
    day = new()
    seconds = day.t.random.randint(41, 59)  # longer than any usual backoff, and than a signature lasts

    def expect_wait(call: Call) -> None:
        for refused, again in zip(call.sent, call.sent[1:], strict=False):
            if refused.reply.planned and (waited := again.at - refused.at) < seconds - EARLY:
                message = f"The API asked for a wait of {seconds} s, and `{call.method}` waited {waited:.0f} s."
                call.fail(points.WAITS, message)
            if refused.reply.planned and waited > 10 * seconds:
                call.fail(points.WAITS, f"The API asked for {seconds} s, and `{call.method}` waited {waited:.0f} s.")

    day.api.fail_next(429, retry_after=seconds, after=1, only=day.drill.path)
    expect_wait(call := day.list_all(points.WAITS))
    _expect_all(day, call, points.WAITS, "The second page was over the rate limit. ")
    day.api.fail_next(429, retry_after=seconds, only=day.drill.path)
    fields = day.new_fields()
    expect_wait(call := day.create(points.WAITS, fields))
    _expect_created(day, call, fields, points.WAITS, "A write was over the rate limit, so it may be sent again. ")
    day.t.tick(points.WAITS)


def _writes_once(new: NewScenario) -> None:
    day = new()
    write = f"POST /{day.drill.path}"
    for lead, plan in (
        ("The API created the record, and then the connection was lost. ", day.api.lose_next_answer),
        ("The API created the record, and then responded with a 504. ", partial(day.api.fail_next, 504, lands=True)),
    ):
        plan(only=write)
        fields = day.new_fields()
        call = day.create(points.WRITES_ONCE, fields)
        may_raise = not day.drill.repeats.has_key and len(_stored(day, fields)) <= 1
        if not (call.error and may_raise):
            _expect_created(day, call, fields, points.WRITES_ONCE, lead)
    day.t.tick(points.WRITES_ONCE)


def _keeps_token(new: NewScenario) -> None:
    day = new()
    if isinstance(auth := day.drill.auth, OAuthWithAudience):
        call = day.list_all(points.KEEPS_TOKEN)
        if len(day.api.tokens) >= len(call.sent):
            message = f"`list_records` got {len(day.api.tokens)} tokens for {len(call.sent)} requests. Reuse the first."
            call.fail(points.KEEPS_TOKEN, message)
        day.t.clock.skip(auth.lifetime + 1)
        _expect_record(day, day.get(points.KEEPS_TOKEN), points.KEEPS_TOKEN, "The token had expired. ")


def _expect_record(day: Scenario, call: Call, point: str, lead: str) -> None:
    wanted = day.api.records[1]
    if call.value != wanted:
        call.fail(point, f"{lead}{call}. It should return `{wanted}`.{_last_response(call)}")


def _expect_all(day: Scenario, call: Call, point: str, lead: str) -> None:
    wanted, got = day.api.records, call.value
    if not isinstance(got, list | tuple):
        call.fail(point, f"{lead}{call}. It should give {len(wanted)} records.{_last_response(call)}")
    if strange := [item for item in got if item not in wanted]:
        call.fail(point, f"{lead}`list_records` gave `{brief(strange[0])}`, which is not one whole record.")
    missing = [number for number, record in enumerate(wanted, 1) if record not in got]
    if missing or len(got) != len(wanted):
        problem = f"The first that is missing is number {missing[0]}" if missing else "Some came twice"
        counts = f"`list_records` gave {len(got)} records from {len(call.sent)} requests, and there are {len(wanted)}"
        call.fail(point, f"{lead}{counts}. {problem}.")


def _expect_created(day: Scenario, call: Call, fields: dict[str, str], point: str, lead: str) -> None:
    stored = _stored(day, fields)
    if len(stored) > 1:
        call.fail(point, f"{lead}`create_record` sent it again, and now it exists {len(stored)} times.")
    if not stored:
        call.fail(point, f"{lead}{call}, and the API has no record with those fields.{_last_response(call)}")
    if call.value != stored[0]:
        call.fail(point, f"{lead}{call}. It should return `{stored[0]}`.")


def _stored(day: Scenario, fields: dict[str, str]) -> list[dict[str, str]]:
    return [record for record in day.api.records if record | fields == record]


def _last_response(call: Call) -> str:
    """What the API said last, if the hook gave nothing and its error does not say."""
    if not call.sent or call.value is not None or call.sent[-1].reply.dropped:
        return ""
    last = call.sent[-1]
    said = last.reply.body.decode()[:140]
    return "" if said[:30] in str(call) else f" The last response was {last.outcome}: `{said}`."
