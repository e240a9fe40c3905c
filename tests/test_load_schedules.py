"""Random schedules of changes, faults and crashes, after which a load must leave the table equal to the API.

SCHEDULES says how many are played, and SEED which. `pytest -s` shows what they held.
"""

import importlib
import os
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from email.utils import format_datetime

import pytest

from hooklab import catalog
from hooklab.checking import Right

SCHEDULES = int(os.environ.get("SCHEDULES", "20"))
STEPS = {  # and about how many of each a try takes
    "a request": 5,
    "an SQL statement": 8,
    "the commit": 1,
    "the reading of the watermark": 1,
    "the saving of the watermark": 1,
}
SAVE = 'state.set("watermark", began.isoformat())'
TIME = "next(billing.iter_pages(page_size=1)).read_at"
LOOP = "include_deleted=True):"
NEWEST = 'began = max([began, *(datetime.fromisoformat(i["updated_at"]) for i in page.invoices)])'
NAIVE = {
    "saved after each page": {SAVE: "", LOOP: f"{LOOP}\n    {SAVE}"},
    "saved before the commit": {SAVE: f"    {SAVE}"},
    "a strict boundary": {"- timedelta(minutes=10)": "+ timedelta(seconds=1)"},
    "no overlap": {"- timedelta(minutes=10)": ""},
    "the newest row": {LOOP: f"{LOOP}\n    {NEWEST}"},
    "the last page's time": {LOOP: f"{LOOP}\n    began = page.read_at"},
    "the first page's time": {TIME: "None", LOOP: f"{LOOP}\n    began = began or page.read_at"},
    "the worker's clock": {TIME: "datetime.now().astimezone()"},
    "no tombstones": {", include_deleted=True": ""},
}


def solution(change=None):
    exercise, names = catalog.exercise("load-changes"), {}
    exec(Right(change=change or {}).source(exercise), names)
    return names[exercise.name]


def worked_example():
    from hooklab_provider.example_dags.invoice_load import load

    return load


def new_world(t, **options):
    check = importlib.import_module(catalog.exercise("load-changes").check.__module__)
    return check.World(t, **options)


def plan_changes(world, dice, seen):
    """Each happens at once, or after one of the next read's first pages."""
    api = world.api
    for _ in range(dice.randint(2, 8)):
        after, late_by = dice.choice([0, 0, 1, 2, 3]), dice.choice([0, 0, 300, dice.randint(1, 300)])
        ids = dice.sample(list(api.invoices), dice.randint(1, 4))
        kind = dice.choice(["add", "update", "update", "delete"])
        if kind == "add":
            api.add_invoices(len(ids), late_by=late_by, after=after)
        elif kind == "update":
            api.update_invoices(ids, late_by=late_by, after=after)
        else:
            api.delete_invoices(ids[:1], late_by=late_by, after=after)
        seconds = dice.choice([0, 0, 1, 301, 900, 4000])
        api.pass_time(seconds, after=after)
        seen.update({f"planned {kind}": 1, "planned late": late_by > 0, "planned for mid-read": after > 0})


def plan_faults(api, dice):
    if dice.random() < 0.5:
        for _ in range(3):
            api.slow_next_query(dice.choice([0, 1, 20, 1200]))
    if dice.random() < 0.3:
        api.expire_tokens(after=dice.randint(0, 2))
    if dice.random() < 0.15:
        api.misdirect_link(after=dice.randint(0, 1))
    if dice.random() < 0.3:
        api.fail_next(dice.choice([500, 502, 503, 504]), times=dice.randint(1, 3), after=dice.randint(0, 2))


def play(t, load_changes, seen):
    """One schedule. Returns how the table then differs from the API."""
    dice = t.random
    world = new_world(t, invoices=dice.randint(4, 12), page_size=dice.randint(2, 5), attempts=2)

    def load(billing, warehouse):
        load_changes(billing, warehouse, world.state)

    for _ in range(dice.randint(2, 4)):
        plan_changes(world, dice, seen)
        plan_faults(world.api, dice)
        for _ in range(3):
            step = dice.choice(list(STEPS))
            crash_at = dice.randrange(STEPS[step]) if dice.random() < 0.7 else None
            error = world.run(load, crash_at, is_fatal=dice.random() < 0.5, only=step)
            statuses = Counter(sent.reply.status for sent in t.wire)
            met_stray_link = "will not follow it" in str(error)
            met_5xx = any(sent.reply.planned for sent in t.wire)
            assert not error or world.crashed or met_stray_link or met_5xx, repr(error)
            seen.update({"tries": 1, "expired tokens": statuses[401], "stray links": met_stray_link, "5xx": met_5xx})
            if world.crashed:
                seen[f"crashes at {world.crashed}"] += 1
            if not error:
                break
    world.api.recover()
    world.succeed(load)
    assert world.api.stolen == []
    return world.difference()


@pytest.mark.parametrize("find_load", [solution, worked_example])
@pytest.mark.parametrize("count", [SCHEDULES, pytest.param(500, marks=pytest.mark.soak)])
def test_no_row_is_lost_or_doubled(t, find_load, count):
    load, seen = find_load(), Counter()
    for number in range(count):
        difference = play(t, load, seen)
        assert not difference, f"After schedule {number}, {difference}"
    print(f"\n{count} schedules:", dict(sorted(seen.items())))
    mishaps = ["expired tokens", "stray links", "5xx", *(f"crashes at {step}" for step in STEPS)]
    assert count < 20 or all(seen[mishap] for mishap in mishaps), seen


@pytest.fixture(params=[solution, worked_example])
def load(request, world):
    """One try of a load that should lose nothing."""
    return lambda billing, warehouse: request.param()(billing, warehouse, world.state)


@pytest.fixture
def world(t):
    return new_world(t, invoices=9, page_size=2, attempts=3)


def redate(t, world, seconds):
    """Stamp `Date` by a clock that is so many seconds ahead of the one that sets `updated_at`."""

    def answer(request, original):
        reply = original(request)
        date = format_datetime(world.api.now + timedelta(seconds=seconds), usegmt=True)
        return replace(reply, headers=reply.headers | {"Date": date})

    return t.intercept("billing", answer)


@pytest.mark.parametrize("seconds", [1, 20, 7200])
@pytest.mark.parametrize("retries", [0, 2])
@pytest.mark.parametrize("during", [1, 2, 3])
def test_a_late_row_that_appears_during_a_slow_query_is_loaded(world, load, seconds, retries, during):
    for _ in range(3):
        world.api.slow_next_query(seconds)
    if retries:
        world.api.fail_next(503, times=retries, only="GET", after=during - 1, retry_after=30)
    world.api.update_invoices([1], late_by=300, after=during)
    world.succeed(load)
    world.succeed(load)
    assert not world.difference()


@pytest.mark.parametrize("seconds", [-300, 1, 300])
def test_a_late_row_is_loaded_when_date_is_rounded_up_or_from_another_clock(t, world, load, seconds):
    with redate(t, world, seconds):
        world.succeed(load)
        world.api.update_invoices([1], late_by=300)
        world.succeed(load)
    assert not world.difference()


def test_every_valid_next_link_is_followed(world, load):
    world.api.vary_links()
    world.succeed(load)
    assert not world.difference()


def test_a_link_that_cannot_be_read_leaves_the_table_and_the_watermark(t, world, load):
    def garbled(request, original):
        reply = original(request)
        return replace(reply, headers=reply.headers | {"Link": "</v1/invoices?after_id=2; rel=next"})

    world.succeed(load)
    before = world.table, world.state.get("watermark")
    world.change_everything()
    with t.intercept("billing", garbled):
        assert "Link" in str(world.run(load))
    assert (world.table, world.state.get("watermark")) == before


@pytest.mark.parametrize("design", NAIVE)
def test_a_naive_load_fails(t, design):
    load = solution(NAIVE[design])
    for number in range(300):
        if difference := play(t, load, Counter()):
            print(f"\nWith {design}, after schedule {number}, {difference}")
            return
    pytest.fail(f"No schedule caught a load with {design}")
