"""The example DAG's sync. Lesson 14's check also puts it through crashes, rate limits and partial plans."""

import random
from datetime import UTC, datetime
from urllib.parse import unquote

import pytest
import time_machine

from hooklab.practice.notion.values import Column


@pytest.fixture
def example(t):
    from hooklab_provider.example_dags import tracking_plan_sync

    return tracking_plan_sync


def plan_of(t, *rows):
    source = t.notion.add_source("Plan")
    for row in rows:
        t.notion.add_row(source, {"Status": "Approved"} | row)
    return source.id


def writes(t):
    return [sent for sent in t.wire if sent.request.method != "GET" and not sent.request.path.endswith("/query")]


def written(t):
    """The writes that Amplitude carried out, in a dry run's words. A restore and its update make one line."""
    lines = []
    for request in (sent.request for sent in writes(t) if sent.reply.status == 200):
        kind, *rest = map(unquote, request.path.removeprefix("/api/2/taxonomy/").split("/"))
        form = request.form
        event = form.pop("event_type", None)
        if kind == "category":
            lines.append(f"add category {form['category_name']!r}")
        elif kind == "event-property":
            lines.append(f"add property {form.get('event_property') or rest[0]!r} to {event!r}")
        elif request.method == "PUT" and lines[-1:] == [f"add event type {rest[0]!r}"]:
            lines[-1] += f" {form}"
        else:
            verb = {"POST": "add", "PUT": "update", "DELETE": "delete"}[request.method]
            lines.append(f"{verb} event type {event or rest[0]!r} {form or ''}".strip())
    return lines


def random_plan(t, dice):
    """Event types and properties in every state on either side."""
    rows = []
    for name in [f"Event #{number}" for number in range(8)]:
        state = dice.choice(["missing", "live", "live", "hidden", "deleted"])
        if state != "missing":
            flags = {"deleted": state == "deleted", "is_hidden_from_dropdowns": state == "hidden"}
            description = "Gone" if state == "deleted" else dice.choice(["Old", "New"])
            t.amplitude.add("event", name, ingested=True, description=description, **flags)
            for part in dice.sample("abc", 2):
                t.amplitude.add(
                    "event-property", part, name, ingested=True, deleted=state == "deleted" or dice.random() < 0.3
                )
        rows.append(
            {
                "Event": name,
                "Status": dice.choice(["Approved", "Approved", "Retired", "Draft"]),
                "Description": dice.choice(["", "New"]),
                "Category": dice.choice([None, "Booking", "Vans", "Ice"]),
                "Properties": dice.sample("abcd", 2),
            }
        )
    return plan_of(t, *rows)


@pytest.mark.parametrize("seed", range(6))
def test_a_dry_run_writes_nothing_and_lists_what_a_real_run_then_writes(t, example, seed):
    plan = random_plan(t, random.Random(seed)) if seed else t.notion.plan.id
    listed = example.sync(plan, dry_run=True)
    assert listed and writes(t) == []
    example.sync(plan)
    assert written(t) == listed
    assert example.sync(plan, dry_run=True) == []


def test_a_dry_run_also_lists_what_comes_back_with_a_restored_event_type(t, example, amplitude):
    amplitude.delete_event_type("Parcel Booked")
    plan = plan_of(t, {"Event": "Parcel Booked", "Properties": ["weight_kg"]})
    listed = ["add event type 'Parcel Booked'", "add property 'weight_kg' to 'Parcel Booked'"]
    assert example.sync(plan, dry_run=True) == listed
    assert example.sync(plan) == {"restored": 1, "unchanged": 1}


def test_the_counts_cover_each_event_type_and_property(t, example):
    plan = plan_of(
        t,
        {"Event": "Parcel Booked", "Category": "New", "Properties": ["weight_kg", "service", "size"]},
        {"Event": "Debug Ping", "Status": "Retired", "Properties": ["ignored"]},
        {"Event": "Never There", "Status": "Retired"},
    )
    assert example.sync(plan) == {"created": 1, "deleted": 1, "restored": 1, "unchanged": 2, "updated": 1}
    assert example.sync(plan) == {"unchanged": 6}


def test_the_dag_is_real_unless_its_param_says_dry_run(t, example, monkeypatch):
    plan = plan_of(t, {"Event": "New"}, {"Event": "Parcel Booked", "Status": "Retired"})
    monkeypatch.setenv("AIRFLOW_VAR_TRACKING_PLAN_ID", plan)
    dry = t.run(example.dag, params={"dry_run": True}).tasks["sync_plan"]
    assert sorted(dry.value) == ["add event type 'New'", "delete event type 'Parcel Booked'"] and writes(t) == []
    assert "Would delete event type 'Parcel Booked'" in str(dry.log)
    assert t.run(example.dag).tasks["sync_plan"].value == {"created": 1, "deleted": 1}


TYPED = ["Parcel Booked ", " Parcel  Booked\n", "Parcel\u00a0Booked", "\ufeffParcel Booked\u200b"]


@pytest.mark.parametrize("name", TYPED)
def test_a_name_is_read_as_it_looks(t, example, name):
    row = {"Event": name, "Description": " ", "Category": "Booking ", "Properties": [" weight_kg", "weight_kg", " "]}
    assert example.sync(plan_of(t, row, {"Event": " "}, {"Event": "\u200b"})) == {"unchanged": 2}
    assert writes(t) == []


@pytest.mark.parametrize("names", [("Parcel Booked", "Parcel Booked "), ("Caf\u00e9", "Cafe\u0301")])
def test_two_names_that_look_alike_fail_before_any_write(t, example, names):
    plan = plan_of(t, {"Event": "New"}, *({"Event": name} for name in names), {"Event": "Newer"})
    with pytest.raises(ValueError, match=f"more than one.*{names[0]}"):
        example.sync(plan)
    assert writes(t) == []


def test_a_long_cell_in_a_column_that_it_does_not_use_costs_nothing(t, example):
    source = t.notion.add_source("Plan", [*t.notion.plan.columns.values(), Column("Tickets", "relation")])
    tickets = [t.notion.add_row(source, {}).id for _ in range(30)]
    t.notion.add_row(source, {"Event": "New", "Status": "Approved", "Tickets": tickets})
    t.notion.fail_next(403, times=None, only="GET")
    assert example.sync(source.id) == {"created": 1}


@pytest.mark.parametrize("hour", [2, 4, 23])
def test_unpausing_the_new_dag_starts_no_real_run(sandbox, hour):
    from airflow.serialization.serialized_objects import DagSerialization
    from airflow.timetables.base import TimeRestriction

    from hooklab_provider.example_dags.tracking_plan_sync import dag

    timetable = DagSerialization.from_dict(DagSerialization.to_dict(dag)).timetable  # as the scheduler has it
    with time_machine.travel(datetime(2026, 10, 1, hour, 1, tzinfo=UTC)):
        restriction = TimeRestriction(dag.start_date, None, dag.catchup)
        first = timetable.next_dagrun_info(last_automated_data_interval=None, restriction=restriction)
    assert first.run_after == datetime(2026, 10, 2, 2, tzinfo=UTC)
