import pytest

from hooklab.practice.amplitude import Amplitude
from hooklab.practice.api import basic
from hooklab_harness.messages import Request

BOOKED, PING = "event_type=Parcel+Booked", "event_type=Debug+Ping"


def call(api, line, body="", **headers):
    method, path = line.split()
    usual = {"authorization": basic(api.api_key, api.secret_key), "content-type": "application/x-www-form-urlencoded"}
    return api.respond(Request(method, f"https://amplitude.test/api/2/taxonomy/{path}", usual | headers, body.encode()))


@pytest.mark.parametrize(
    "line, body, status, said",
    [
        ("GET event/Nothing", "", 400, "Not found"),
        ("GET event/Label%20Printed", "", 400, "Not found"),
        ("GET category/Nothing", "", 400, "Not found"),
        ("GET event-property/nothing", "", 400, "Not found"),
        ("GET user-property/plan", "", 404, "Not found"),
        ("GET event/a%2Fb", "", 400, "does not implement"),
        ("GET group-property", "", 404, "does not implement"),
        ("POST event", "event_type=Parcel+Booked", 409, "already exists"),
        ("POST event", "event_type=Label+Printed", 409, "already exists"),
        ("POST event", "description=a", 400, "event_type is required"),
        ("POST event", "event_type=a&is_active=True", 400, "true or false"),
        ("POST event", "event_type=a&tags=a&tags=b", 400, "comma-separated"),
        ("POST event", "event_type=a&display_name=b", 400, "ingested"),
        ("POST event-property", "event_property=a&regex=b", 400, "type string"),
        (
            "POST event-property",
            "event_property=service&event_type=Parcel%20Booked",
            409,
            'Attempted to add an event property, "service" for event "Parcel Booked", that already exists.',
        ),
        ("PUT category/4129", "category_name=a", 409, 'entity event_category, id "4129", that does not exist.'),
        ("PUT event/Nothing", "description=a", 409, "not in schema"),
        ("PUT event-property/weight_kg", "event_type=Parcel+Booked&overrideScope=own", 400, "override or shared"),
        ("PUT event-property/weight_kg", f"{BOOKED}&overrideScope=override&classifications=PII", 409, "overridden"),
        ("PUT event-property/weight_kg", f"{BOOKED}&overrideScope=override&type=big", 400, "must be among"),
        ("POST event-property", "event_property=weight_kg&event_type=Debug+Ping&classifications=PII", 409, "overrid"),
        ("POST event-property/service/restore", "", 400, "Not found"),
        ("DELETE event-property/weight_kg", "event_type=Debug+Ping", 400, "Not found"),
        ("DELETE event/Label%20Printed", "", 400, "Not found"),
        ("DELETE user-property/user_id", "", 400, "built-in"),
        ("POST event/Parcel%20Booked/restore", "", 400, "Not found"),
    ],
)
def test_refusals_change_nothing(line, body, status, said):
    reply = call(api := Amplitude(), line, body)
    assert (reply.status, reply.json["success"]) == (status, False) and said in reply.json["errors"][0]["message"]
    assert api.state_digest() == Amplitude().state_digest()


def test_bad_credentials_have_their_own_envelope():
    api = Amplitude()
    for key, details in (("wrong", "Invalid API Key"), (api.api_key, "Invalid API/Secret Key combination")):
        reply = call(api, "GET event", authorization=basic(key, "wrong"))
        assert reply.json == {"error": {"http_code": 403, "type": "unspecified", "metadata": {"details": details}}}


def test_a_json_body_is_refused():
    for line in ("POST event", "DELETE event/Parcel%20Booked"):
        assert call(Amplitude(), line, '{"event_type": "a"}', **{"content-type": "application/json"}).status == 400


def test_lists_leave_out_hidden_and_deleted_items():
    for query, names in (("", ["Parcel Booked"]), ("?showDeleted=true", ["Parcel Booked", "Label Printed"])):
        assert [event["event_type"] for event in call(Amplitude(), f"GET event{query}").json["data"]] == names


def test_only_an_ingested_event_can_be_restored():
    api = Amplitude()
    assert call(api, "POST event", "event_type=a").json == {"success": True}
    api.ingest("b")
    for name, status in (("a", 400), ("b", 200)):
        assert call(api, f"DELETE event/{name}").status == 200
        assert call(api, f"POST event/{name}/restore").status == status


def test_a_write_costs_two():
    api = Amplitude()
    api.limit_rate(3, per=3600)
    statuses = [call(api, *asked).status for asked in [("POST event", "event_type=a"), *[("GET event",)] * 2]]
    assert statuses == [200, 200, 429]


def weights(api, field="type"):
    """A field of weight_kg as it is read: shared, on Parcel Booked, and on Debug Ping. None where it is missing."""
    replies = [call(api, f"GET event-property/weight_kg?{scope}") for scope in ("", BOOKED, PING)]
    return [reply.json["data"][field] if reply.status == 200 else None for reply in replies]


@pytest.fixture
def api():
    """weight_kg is a shared number. Parcel Booked has no override of it, and Debug Ping has one."""
    api = Amplitude()
    assert call(api, "POST event-property", f"event_property=weight_kg&{PING}").status == 200
    return api


@pytest.mark.parametrize(
    "scope, types",
    [
        ("", ["string", "string", "number"]),
        (BOOKED, ["string", "string", "number"]),
        (PING, ["number", "number", "string"]),
        (f"{BOOKED}&overrideScope=override", ["number", "string", "number"]),
        (f"{PING}&overrideScope=shared", ["string", "string", "string"]),
    ],
)
def test_an_update_changes_the_override_or_else_the_shared_property(api, scope, types):
    assert call(api, "PUT event-property/weight_kg", f"type=string&{scope}").status == 200
    assert weights(api) == types


def test_a_brand_new_property_is_shared_and_has_no_override():
    api = Amplitude()
    call(api, "POST event-property", f"event_property=new&type=number&classifications=PII&{PING}")
    assert call(api, "GET event-property/new").json["data"]["type"] == "number"
    call(api, "PUT event-property/new", "type=string")
    assert call(api, f"GET event-property/new?{PING}").json["data"]["type"] == "string"


def test_an_override_shows_the_shared_classifications(api):
    call(api, "PUT event-property/weight_kg", "classifications=PII")
    assert weights(api, "classifications") == [["PII"]] * 3


@pytest.mark.parametrize(
    "scope, other, left", [(BOOKED, "", ["number", None, "number"]), ("", BOOKED, [None, None, None])]
)
def test_a_property_is_restored_where_it_was_deleted(api, scope, other, left):
    call(api, "DELETE event-property/weight_kg", scope)
    assert call(api, "POST event-property/weight_kg/restore", other).status == 400
    assert weights(api) == left
    assert call(api, "POST event-property/weight_kg/restore", scope).status == 200
    assert weights(api) == ["number"] * 3


def test_a_delete_on_an_unknown_event_type_takes_the_shared_property(api):
    assert call(api, "DELETE event-property/weight_kg", "event_type=Typo").status == 200
    assert weights(api) == [None] * 3


def test_an_unexpected_event_must_be_planned_before_it_is_updated():
    api = Amplitude()
    api.ingest("a")
    assert "not in schema" in call(api, "PUT event/a", "description=b").json["errors"][0]["message"]
    assert [call(api, "POST event", "event_type=a").status for _ in "12"] == [200, 409]
    assert call(api, "PUT event/a", "description=b").status == 200
