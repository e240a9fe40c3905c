"""What only a real project can show. Use a spare one: these tests write, under names of their own, and clean up.

Set HOOKLAB_LIVE_AMPLITUDE to a connection as JSON. The API cannot give an item data, so the last three tests also need
you to send an event first, and to name it in a variable. docs/amplitude.md has the steps.
"""

import os
from contextlib import ExitStack
from uuid import uuid4

import pytest

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook

pytestmark = pytest.mark.live


@pytest.fixture
def amplitude(live_connection):
    return AmplitudeTaxonomyHook(live_connection("HOOKLAB_LIVE_AMPLITUDE"))


@pytest.fixture
def unique(amplitude):
    """Make a name for an item of some kind. Whatever has that name at the end is deleted."""

    def remove(kind, name):
        if item := getattr(amplitude, f"get_{kind}")(name):
            getattr(amplitude, f"delete_{kind}")(item["id"] if kind == "category" else name)

    with ExitStack() as cleanup:

        def name_for(kind):
            name = f"hooklab test #{uuid4().hex[:12]}"
            cleanup.callback(remove, kind, name)
            return name

        yield name_for


@pytest.fixture
def events(amplitude, unique):
    names = [unique("event_type"), unique("event_type")]
    for name in names:
        amplitude.create_event_type(name)
    return names


def named_in(variable):
    return os.environ.get(variable) or pytest.skip(f"Set {variable}; docs/amplitude.md says how")


def test_an_event_type_and_its_category_read_back_as_written(amplitude, unique):
    fields = {"category": unique("category"), "tags": ["b", "a"], "is_active": False}
    name = unique("event_type")
    outcomes = [amplitude.upsert_event_type(name, description, **fields) for description in ("a & b", "a & b", "c")]
    assert outcomes == ["created", "unchanged", "updated"]
    with pytest.raises(ApiError) as duplicate:
        amplitude.create_event_type(name)
    assert duplicate.value.status == 409


def test_an_override_changes_one_event_type(amplitude, unique, events):
    name = unique("event_property")
    for event in events:
        assert amplitude.upsert_event_property(name, event, type="string") == "created"
    assert amplitude.upsert_event_property(name, events[0], type="number") == "updated"
    types = [amplitude.get_event_property(name, event)["type"] for event in (*events, None)]
    assert types == ["number", "string", "string"]


def test_a_delete_takes_a_property_off_one_event_type(amplitude, unique, events):
    name = unique("event_property")
    for event in events:
        amplitude.create_event_property(name, event)
    amplitude.delete_event_property(name, events[0])
    assert [bool(amplitude.get_event_property(name, event)) for event in (*events, None)] == [False, True, True]
    assert amplitude.upsert_event_property(name, events[0]) in ("created", "restored")


def test_a_bare_user_property_name_finds_the_built_in_or_the_custom_one(amplitude, unique):
    name, fields = unique("user_property"), {"type": "enum", "enum_values": ["x", "y"]}
    assert [amplitude.upsert_user_property(name, **fields) for _ in range(2)] == ["created", "unchanged"]
    assert amplitude.get_user_property(name)["user_property"] == f"gp:{name}"
    assert amplitude.get_user_property("location_lat")["user_property"] == "location_lat"


def test_a_property_with_data_is_restored_on_its_event_type(amplitude):
    event, name = named_in("HOOKLAB_LIVE_AMPLITUDE_EVENT"), named_in("HOOKLAB_LIVE_AMPLITUDE_PROPERTY")
    shared = amplitude.get_event_property(name)
    amplitude.delete_event_property(name, event)
    assert amplitude.upsert_event_property(name, event) == "restored"
    assert amplitude.get_event_property(name) == shared


def test_an_event_type_with_data_is_restored(amplitude):
    event = named_in("HOOKLAB_LIVE_AMPLITUDE_EVENT")
    amplitude.delete_event_type(event)
    assert amplitude.upsert_event_type(event) == "restored"


def test_an_unexpected_event_is_put_in_the_plan(amplitude):
    event = named_in("HOOKLAB_LIVE_AMPLITUDE_UNEXPECTED")
    print("A read of the unexpected event gave:", amplitude.get_event_type(event))
    assert amplitude.upsert_event_type(event, "Planned by a test") == "created"
    assert amplitude.get_event_type(event)["description"] == "Planned by a test"
    amplitude.delete_event_type(event)
