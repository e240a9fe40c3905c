import random
from copy import deepcopy

import pytest

from hooklab_harness.messages import json_reply

AWKWARD = "Pick & Pack #2? 90% +ø"


def writes(t):
    return [sent for sent in t.wire if sent.request.method != "GET"]


@pytest.mark.parametrize(
    "kind, fields",
    [
        ("event_type", {"category": "New & Co", "tags": ["b", "a"], "is_active": False}),
        ("event_property", {"type": "enum", "enum_values": ["x", "y"], "is_required": True}),
        ("event_property", {"event_type": "Parcel Booked", "classifications": ["PII"]}),
        ("user_property", {"type": "string", "regex": "[a-z]+", "is_array_type": True}),
    ],
)
def test_upsert_writes_only_what_differs(amplitude, t, kind, fields):
    upsert, get, delete = (getattr(amplitude, f"{verb}_{kind}") for verb in ("upsert", "get", "delete"))
    scope = {name: value for name, value in fields.items() if name == "event_type"}
    override = {"overrideScope": "override"} if scope else {}
    assert get(AWKWARD, **scope) is None
    assert upsert(AWKWARD, description="a&b", **fields) == "created"
    t.wire.clear()
    assert upsert(AWKWARD, description="a&b", **fields) == "unchanged" and writes(t) == []
    assert upsert(AWKWARD, description="", **fields) == "updated"
    assert [sent.request.form for sent in writes(t)] == [{"description": "", **scope, **override}]
    delete(AWKWARD, **scope)
    assert get(AWKWARD, **scope) is None


def test_upsert_restores_what_was_deleted_and_updates_what_is_hidden(amplitude):
    assert amplitude.upsert_event_type("Label Printed", "Back") == "restored"
    assert amplitude.get_event_type("Label Printed")["description"] == "Back"
    assert amplitude.upsert_event_property("service", "Parcel Booked") == "restored"
    assert amplitude.upsert_event_type("Debug Ping", "Hidden") == "updated"
    assert [p["event_property"] for p in amplitude.list_event_properties("Parcel Booked")] == ["weight_kg", "service"]


@pytest.mark.parametrize("description", [None, "Said"])
def test_a_refused_create_is_never_called_unchanged(amplitude, t, errors, description):
    t.amplitude.fail_next(409, only="POST")
    with pytest.raises(errors.ApiError, match="409"):
        amplitude.upsert_event_type("New", description)


def test_categories(amplitude):
    assert [amplitude.upsert_category("A/B") for _ in "ab"] == ["created", "unchanged"]
    amplitude.rename_category(amplitude.get_category("Booking")["id"], AWKWARD)
    amplitude.delete_category(amplitude.get_category(AWKWARD)["id"])
    assert [category["name"] for category in amplitude.list_categories()] == ["A/B"]


def test_user_properties_take_either_name(amplitude):
    amplitude.delete_user_property("plan")
    assert "gp:plan" not in [p["user_property"] for p in amplitude.list_user_properties()]
    amplitude.restore_user_property("gp:plan")
    assert amplitude.get_user_property("plan") and amplitude.get_user_property("user_id")


@pytest.mark.parametrize("status, body", [(200, {"success": False}), (404, {"errors": [{"message": "Not found"}]})])
def test_a_failure_is_never_taken_for_a_missing_event(amplitude, t, errors, status, body):
    t.amplitude.respond = lambda request: json_reply(body, status)
    with pytest.raises(errors.ApiError):
        amplitude.get_event_type("a")


def test_values_that_would_change_meaning_are_refused(amplitude, t):
    for call in (lambda: amplitude.delete_event_type(".."), lambda: amplitude.create_event_type("a", tags=["a,b"])):
        with pytest.raises(ValueError):
            call()
    assert t.wire == []


def test_a_blank_name_is_refused(amplitude, t):
    for call in (
        lambda: amplitude.create_event_type(" "),
        lambda: amplitude.create_category("\t"),
        lambda: amplitude.create_user_property("gp: "),
        lambda: amplitude.delete_event_property("weight_kg", ""),
        lambda: amplitude.upsert_event_property("weight_kg", "", type="string"),
    ):
        with pytest.raises(ValueError, match="blank"):
            call()
    assert t.wire == []


@pytest.mark.parametrize("verb", ["update", "upsert"])
def test_a_change_on_one_event_type_makes_an_override(amplitude, verb):
    getattr(amplitude, f"{verb}_event_property")("weight_kg", "Parcel Booked", type="string")
    assert amplitude.get_event_property("weight_kg", "Parcel Booked")["type"] == "string"
    assert amplitude.get_event_property("weight_kg")["type"] == "number"


def test_the_shared_property_changes_when_the_caller_asks(amplitude):
    amplitude.update_event_property("weight_kg", "Parcel Booked", type="string")
    amplitude.update_event_property("weight_kg", "Parcel Booked", overrideScope="shared", description="Shared")
    assert amplitude.upsert_event_property("weight_kg", type="boolean") == "updated"
    held = amplitude.get_event_property("weight_kg", "Parcel Booked")
    assert (held["type"], held["description"]) == ("boolean", "Shared")


@pytest.mark.parametrize(
    "verb, event_type, fields",
    [
        ("update", "Parcel Booked", {"classifications": ["PII"]}),
        ("update", "Parcel Booked", {"new_event_property_value": "mass"}),
        ("upsert", "Parcel Booked", {"classifications": ["PII"], "type": "string"}),
        ("upsert", "Debug Ping", {"classifications": ["PII"]}),
        ("upsert", "Parcel Booked", {"overrideScope": "shared", "type": "string"}),
    ],
)
def test_what_only_the_shared_property_has_is_not_set_through_an_event_type(amplitude, t, verb, event_type, fields):
    with pytest.raises(ValueError, match="leave out the event type"):
        getattr(amplitude, f"{verb}_event_property")("weight_kg", event_type, **fields)
    assert writes(t) == []


def test_one_classified_property_can_be_upserted_on_two_event_types(amplitude):
    def upsert_both():
        events = ("Parcel Booked", "Debug Ping")
        return [amplitude.upsert_event_property("email", event, classifications=["PII"]) for event in events]

    assert upsert_both() + upsert_both() == ["created", "created", "unchanged", "unchanged"]


def test_a_restore_brings_a_property_back_on_one_event_type(amplitude, t):
    t.amplitude.add("event-property", "service", "Debug Ping", ingested=True, deleted=True)
    amplitude.restore_event_property("service", "Debug Ping")
    assert amplitude.get_event_property("service", "Debug Ping")
    assert amplitude.get_event_property("service", "Parcel Booked") is None


def test_a_deleted_shared_property_is_restored_only_when_asked(amplitude, errors):
    amplitude.delete_event_property("weight_kg")
    with pytest.raises(errors.ApiError, match=r"restore_event_property\('weight_kg'\)"):
        amplitude.upsert_event_property("weight_kg", "Debug Ping", type="string")
    assert amplitude.get_event_property("weight_kg") is None
    assert amplitude.upsert_event_property("weight_kg") == "restored"
    assert amplitude.upsert_event_property("weight_kg", "Debug Ping", type="string") == "created"


def test_no_call_on_one_event_type_changes_a_property_elsewhere(amplitude, t, errors):
    dice, names, events = random.Random(3), ["weight_kg", "service", "new"], ["Parcel Booked", "Debug Ping"]
    choices = [{}, {"type": "string"}, {"type": "boolean"}, {"is_required": True}, {"classifications": ["PII"]}]
    succeeded = set()

    def properties():
        items = [item for item in t.amplitude.items if item.kind == "event-property"]
        return {(item.name, item.event_type): (item.gone, deepcopy(item.fields)) for item in items}

    for _ in range(200):
        t.wire.clear()
        verb = dice.choice(["create", "update", "upsert", "delete", "restore"])
        name, event = dice.choice(names), dice.choice([*events, *events, "Label Printed", "Typo"])
        fields = {} if verb in ("delete", "restore") else dice.choice(choices)
        elsewhere = {key: held for key, held in properties().items() if key != (name, event)}
        try:
            getattr(amplitude, f"{verb}_event_property")(name, event, **fields)
            succeeded.add(verb)
        except (errors.ApiError, ValueError):
            assert verb != "upsert" or event not in events or "classifications" in fields
        assert {key: properties().get(key) for key in elsewhere} == elsewhere, (verb, name, event, fields)
    assert len(succeeded) == 5


@pytest.mark.parametrize("name", ["location_lat", "built_in_next_year"])
def test_any_built_in_user_property_is_known_by_asking(amplitude, t, name):
    t.amplitude.add("user-property", "built_in_next_year", ingested=True)
    assert amplitude.upsert_user_property(name, classifications=["PII"]) == "updated"
    assert t.amplitude.find("user-property", name).fields["classifications"] == ["PII"]
    assert t.amplitude.find("user-property", f"gp:{name}") is None
    assert amplitude.upsert_user_property(f"gp:{name}") == "created"


@pytest.mark.parametrize("readable", [True, False])
def test_an_upsert_puts_an_unexpected_event_in_the_plan(amplitude, t, readable):
    t.amplitude.ingest("Surprise")
    if not readable:  # Amplitude does not say whether a read finds one
        t.amplitude.respond = lambda request, usual=t.amplitude.respond: (
            json_reply({"success": False, "errors": [{"message": "Not found"}]}, 400)
            if request.method == "GET"
            else usual(request)
        )
    assert amplitude.upsert_event_type("Surprise", "Planned at last") == "created"
    event = t.amplitude.find("event", "Surprise")
    assert (event.unexpected, event.fields["description"]) == (False, "Planned at last")


@pytest.mark.parametrize(
    "method, arguments, fields",
    [
        ("upsert_category", ["New"], {}),
        ("upsert_event_type", ["New"], {"category": "New", "description": "Said"}),
        ("upsert_event_type", ["New"], {}),
        ("upsert_event_type", ["Label Printed"], {"description": "Said"}),
        ("upsert_event_type", ["Surprise"], {"description": "Said"}),
        ("upsert_event_property", ["new", "Parcel Booked"], {"type": "number", "classifications": ["PII"]}),
        ("upsert_event_property", ["service", "Parcel Booked"], {}),
        ("upsert_event_property", ["new"], {}),
        ("upsert_user_property", ["new"], {"type": "number"}),
    ],
)
def test_both_racers_succeed_wherever_one_overtakes_the_other(t, hooks, method, arguments, fields):
    def upsert(hook):
        return getattr(hook, method)(*arguments, **fields)

    def race(overtake_at):
        """Let a rival do the same upsert just before one of the requests. Returns how many there were, and the end."""
        t.fresh()
        t.amplitude.ingest("Surprise")
        sent = []

        class Overtaken(hooks["amplitude"]):
            def request(self, *request, **options):
                if len(sent) == overtake_at:
                    upsert(hooks["amplitude"]("amplitude"))
                sent.append(request)
                return super().request(*request, **options)

        upsert(Overtaken("amplitude"))
        return len(sent), ([(item.shown(), item.unexpected) for item in t.amplitude.items], t.amplitude.categories)

    requests, alone = race(None)
    for overtake_at in range(requests):
        assert race(overtake_at)[1] == alone


def test_racers_may_bring_one_classified_property_to_two_event_types(t, hooks, amplitude):
    class Overtaken(hooks["amplitude"]):
        def request(self, method, *request, **options):
            if method == "POST":
                amplitude.upsert_event_property("email", "Debug Ping", classifications=["PII"])
            return super().request(method, *request, **options)

    assert Overtaken("amplitude").upsert_event_property("email", "Parcel Booked", classifications=["PII"]) == "created"
    assert amplitude.get_event_property("email", "Parcel Booked")["classifications"] == ["PII"]
