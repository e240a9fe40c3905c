"""Under any schedule of faults, each call gives the right result or raises."""

import random
from collections import Counter

import pytest
import requests


def plan_faults(api, dice):
    for _ in range(dice.randint(1, 5)):
        when = {"after": dice.choice([0, 0, 1, 2, 4]), "times": dice.choice([1, 1, 1, 2, 5])}
        status = dice.choice([500, 502, 503, 504])
        dice.choice(
            [
                lambda **when: api.fail_next(429, retry_after=dice.choice([None, 1, 30]), **when),
                lambda status=status, **when: api.fail_next(status, html=dice.random() < 0.5, **when),
                lambda status=status, **when: api.fail_next(status, lands=True, **when),
                api.drop_next,
                api.lose_next_answer,
            ]
        )(**when)


@pytest.mark.e2e
@pytest.mark.parametrize("count", [100, pytest.param(500, marks=pytest.mark.soak)])
def test_schedules_lose_nothing_and_double_nothing(t, hooks, errors, count):
    from hooklab_provider.notion_values import rich_text

    dice, outcomes = random.Random(500), Counter()

    def attempt(name, call):
        result, error = t.attempt(call)
        assert error is None or isinstance(error, errors.ApiError | requests.ConnectionError), repr(error)
        outcomes[name, error is None] += 1
        return result

    for _ in range(count):
        t.fresh()
        for name in hooks:  # plain loopback: TLS would add nothing but time
            t.connection(name, host=t.url(name), **getattr(t, name).connections[name])
            plan_faults(getattr(t, name), dice)
        notion, amplitude, source = hooks["notion"]("notion"), hooks["amplitude"]("amplitude"), t.notion.plan.id
        if dice.random() < 0.1:
            t.notion.limit_rate(2)
        planned, read = list(reversed(t.notion.rows)), []

        def read_all(notion=notion, source=source, read=read):
            read.extend(row["id"] for row in notion.iter_rows(source, page_size=5))
            return True

        finished = attempt("rows", read_all)
        assert read == (planned if finished else planned[: len(read)])

        page = attempt("page", lambda n=notion, s=source: n.create_page(s, {"Event": {"title": rich_text("New")}}))
        made = [row.id for row in t.notion.rows.values() if row.title == "New"]
        assert made == [page["id"]] if page else len(made) <= 1

        outcome = attempt("event", lambda a=amplitude: a.upsert_event_type("New", "Said", category="Depot"))
        if outcome:
            event = t.amplitude.find("event", "New").fields
            assert (outcome, event["description"], event["category"]) == ("created", "Said", {"name": "Depot"})
        assert 409 not in [sent.reply.status for sent in t.wire], "a write that had landed was sent again"
    assert len(outcomes) == 6 and min(outcomes.values()) >= count // 10, outcomes
