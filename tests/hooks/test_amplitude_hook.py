import pytest

from hooklab.practice.messages import json_reply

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
    assert get(AWKWARD, **scope) is None
    assert upsert(AWKWARD, description="a&b", **fields) == "created"
    t.wire.clear()
    assert upsert(AWKWARD, description="a&b", **fields) == "unchanged" and writes(t) == []
    assert upsert(AWKWARD, description="", **fields) == "updated"
    assert [sent.request.form for sent in writes(t)] == [{"description": "", **scope}]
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
    t.amplitude.answer = lambda request: json_reply(body, status)
    with pytest.raises(errors.ApiError):
        amplitude.get_event_type("a")


def test_values_that_would_change_meaning_are_refused(amplitude, t):
    for call in (lambda: amplitude.delete_event_type(".."), lambda: amplitude.create_event_type("a", tags=["a,b"])):
        with pytest.raises(ValueError):
            call()
    assert t.wire == []
