"""The Amplitude hook against scripted replies, whose shapes are those in Amplitude's documentation."""

import base64

import pytest

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook

DONE = (200, {"success": True})


def found(data):
    return 200, {"success": True, "data": data}


def refused(status, message):
    return status, {"success": False, "errors": [{"message": message}]}


def sent(service):
    return [f"{seen.method} {seen.path.removeprefix('/api/2/taxonomy/')}" for seen in service.seen]


@pytest.fixture
def amplitude(service):
    return AmplitudeTaxonomyHook(service.connection(login="the-api-key"), attempts=1)


def test_a_write_is_a_form_with_basic_credentials_and_an_encoded_name(amplitude, service):
    service.replies = [DONE]
    amplitude.update_event_type("Pick #2", is_active=False, tags=["a", "b"], owner=None)
    [seen] = service.seen
    assert (sent(service), seen.form) == (["PUT event/Pick%20%232"], {"is_active": "false", "tags": "a,b"})
    assert base64.b64decode(seen.headers["Authorization"].split()[1]).decode() == f"the-api-key:{service.token}"


def test_an_upsert_on_an_event_type_restores_and_overrides_only_there(amplitude, service):
    missing = refused(400, "Not found")
    service.replies = [missing, refused(409, "It already exists."), missing, DONE, found({"type": "any"}), DONE]
    assert amplitude.upsert_event_property("p", "E", type="number") == "restored"
    assert sent(service)[3] == "POST event-property/p/restore"
    assert {(seen.query | seen.form)["event_type"] for seen in service.seen} == {"E"}
    assert service.seen[-1].form == {"event_type": "E", "type": "number", "overrideScope": "override"}


@pytest.mark.parametrize("listed, path", [("country", "country"), ("gp:country", "gp%3Acountry")])
def test_amplitude_says_whether_a_user_property_is_built_in(amplitude, service, listed, path):
    service.replies = [found({"user_property": listed}), DONE]
    amplitude.update_user_property("country", classifications=["PII"])
    assert sent(service)[-1] == f"PUT user-property/{path}"


@pytest.mark.parametrize("refusal", [refused(409, "Taken"), refused(400, "Taken"), (200, {"success": False})])
def test_a_refused_create_succeeds_only_if_the_category_is_then_there(amplitude, service, refusal):
    service.replies = [found([]), refusal, found([{"id": 1, "name": "New"}])]
    assert amplitude.upsert_category("New") == "unchanged"
    service.replies = [found([]), refusal, found([])]
    with pytest.raises(ApiError, match="POST"):
        amplitude.upsert_category("New")


@pytest.mark.parametrize(
    "envelope",
    [
        lambda text: {"message": text},
        lambda text: {"errors": [{"message": text}]},
        lambda text: {"error": {"metadata": {"details": text}}},
    ],
)
def test_an_error_holds_no_part_of_the_credentials_wherever_it_is_cut(amplitude, service, envelope):
    for padding in range(0, 420, 7):
        service.replies = [lambda seen, n=padding: (502, envelope("." * n + seen.headers["Authorization"]))]
        with pytest.raises(ApiError) as caught:
            amplitude.list_categories()
        encoded = service.seen[-1].headers["Authorization"].split()[1]
        assert f"Basic {encoded[0]}" not in f"{caught.value} {caught.value.message}"


@pytest.mark.parametrize("body", [b"", b"[]"])
def test_only_amplitudes_own_success_counts(service, body):
    service.replies = [(200, body)]
    with pytest.raises(ApiError, match="holds no JSON object"):
        AmplitudeTaxonomyHook(service.connection(login="key")).create_event_type("New")
