"""A hook for Amplitude's Taxonomy API."""

from collections.abc import Callable
from typing import Any, Literal

import requests

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import Complaint, Credentials, Json, JsonApiHook, segment

Outcome = Literal["created", "restored", "updated", "unchanged"]
REGIONS = {"us": "https://amplitude.com", "eu": "https://analytics.eu.amplitude.com"}
NAME_FIELDS = {"event": "event_type", "event-property": "event_property", "user-property": "user_property"}
LISTS = ("tags", "enum_values", "classifications")
SHARED_ONLY = ("classifications", "new_event_property_value")  # an event type cannot override these
TAKEN = (200, 409)  # how a create is refused when the name is in use: the 200 comes with "success": false
REFUSED = (*TAKEN, 400, 404)


class AmplitudeTaxonomyHook(JsonApiHook):
    """Reads and writes an Amplitude project's tracking plan.

    The connection's login is the API key, and its password the secret key. Its extra may say `"region": "eu"`.

    `fields` are Amplitude's own, as Python values; None leaves a field alone. A `get_` returns None
    for a missing item. An `upsert_` is safe to repeat, and writes only what differs.
    """

    conn_type = "amplitude"
    default_conn_name = "amplitude_default"
    hook_name = "Amplitude Taxonomy"
    signed_out_statuses = frozenset({401, 403})

    def test_connection(self) -> tuple[bool, str]:
        return self.try_connection(lambda: f"Connected. The project has {len(self.list_categories())} categories.")

    # Categories are read by name, but changed by id.

    def list_categories(self) -> list[Json]:
        return self._list("category")

    def get_category(self, name: str) -> Json | None:
        return self._get("category", name)

    def create_category(self, name: str) -> None:
        self._call("POST", "category", {"category_name": _not_blank(name)})

    def rename_category(self, category_id: int, name: str) -> None:
        self._call("PUT", f"category/{segment(category_id)}", {"category_name": _not_blank(name)}, safe=True)

    def delete_category(self, category_id: int) -> None:
        self._call("DELETE", f"category/{segment(category_id)}")

    def upsert_category(self, name: str) -> Outcome:
        def exists() -> bool:
            return any(category["name"] == name for category in self.list_categories())

        if exists():
            return "unchanged"
        refusal = _refusal(self.create_category, name)
        if refusal and not exists():  # another task may have created it since the first look
            raise refusal
        return "unchanged" if refusal else "created"

    # Event types

    def list_event_types(self, *, show_deleted: bool = False) -> list[Json]:
        return self._list("event", showDeleted=show_deleted or None)

    def get_event_type(self, name: str) -> Json | None:
        return self._get("event", name)

    def create_event_type(self, name: str, description: str | None = None, **fields: Any) -> None:
        self._create("event", name, {"description": description, **fields})

    def update_event_type(self, name: str, **fields: Any) -> None:
        self._update("event", name, fields)

    def delete_event_type(self, name: str) -> None:
        self._call("DELETE", f"event/{segment(name)}")

    def restore_event_type(self, name: str) -> None:
        self._restore("event", name)

    def upsert_event_type(self, name: str, description: str | None = None, **fields: Any) -> Outcome:
        """Create or update an event type. Also creates the `category`, if one is named and missing."""
        if fields.get("category"):
            self.upsert_category(fields["category"])
        return self._upsert("event", name, {"description": description, **fields})

    # Event properties. Each is shared by the project, and an event type may hold an override of it.
    # With no event type, these methods act on the shared property. With one, they change nothing elsewhere.

    def list_event_properties(self, event_type: str | None = None) -> list[Json]:
        return self._list("event-property", event_type=event_type)

    def get_event_property(self, name: str, event_type: str | None = None) -> Json | None:
        return self._get("event-property", name, event_type)

    def create_event_property(self, name: str, event_type: str | None = None, **fields: Any) -> None:
        self._create("event-property", name, {"event_type": event_type, **fields})

    def update_event_property(self, name: str, event_type: str | None = None, **fields: Any) -> None:
        """Change an event property.

        Makes an override if need be. `overrideScope="shared"` drops it instead, and changes the shared property.
        """
        self._update("event-property", name, {"event_type": event_type, **fields})

    def delete_event_property(self, name: str, event_type: str | None = None) -> None:
        if event_type is not None:
            # This raises for an unknown event type, with which Amplitude may delete the shared property.
            self._call("GET", f"event/{segment(_not_blank(event_type))}")
        self._call("DELETE", f"event-property/{segment(name)}", {"event_type": event_type})

    def restore_event_property(self, name: str, event_type: str | None = None) -> None:
        self._restore("event-property", name, event_type)

    def upsert_event_property(self, name: str, event_type: str | None = None, **fields: Any) -> Outcome:
        """Create or update an event property.

        With an event type, `classifications` may be those of a brand-new property, or those that it has already.
        """
        if fields.pop("overrideScope", None) not in (None, "override"):
            raise _shared_only("overrideScope", name)
        if event_type is None or fields.get("classifications") is None:
            return self._upsert("event-property", name, fields, event_type)
        shared = self.get_event_property(name)
        if shared is None:
            try:
                return self._upsert("event-property", name, fields, event_type)
            except ApiError as error:
                shared = self.get_event_property(name) if error.status in REFUSED else None
                if shared is None:  # otherwise another task has just created it, on another event type
                    raise
        if _differences(shared, {"classifications": fields.pop("classifications")}):
            raise _shared_only("classifications", name)
        return self._upsert("event-property", name, fields, event_type)

    # User properties. Amplitude lists a custom one as gp:<name>. A bare name means the built-in property of that
    # name if Amplitude has one, and otherwise the custom one.

    def list_user_properties(self, *, show_deleted: bool = False) -> list[Json]:
        return self._list("user-property", showDeleted=show_deleted or None)

    def get_user_property(self, name: str) -> Json | None:
        return self._get("user-property", self._listed(name))

    def create_user_property(self, name: str, **fields: Any) -> None:
        self._create("user-property", name, fields)

    def update_user_property(self, name: str, **fields: Any) -> None:
        self._update("user-property", self._listed(name), fields)

    def delete_user_property(self, name: str) -> None:
        self._call("DELETE", f"user-property/{segment(self._listed(name))}")

    def restore_user_property(self, name: str) -> None:
        self._restore("user-property", self._listed(name))

    def upsert_user_property(self, name: str, **fields: Any) -> Outcome:
        return self._upsert("user-property", self._listed(name), fields)

    def _listed(self, name: str) -> str:
        """A user property's name as Amplitude lists it."""
        if name.startswith("gp:"):
            return name
        found = self._get("user-property", name)
        return name if found and found["user_property"] == name else f"gp:{name}"

    def _call(self, method: str, path: str, fields: Json | None = None, safe: bool | None = None) -> Any:
        form = {name: _spelled(name, value) for name, value in (fields or {}).items() if value is not None}
        if "event_type" in form:
            _not_blank(form["event_type"])  # or a request about one event type could be taken for one about all
        endpoint, place = f"api/2/taxonomy/{path}", "params" if method == "GET" else "data"
        body = self.request(method, endpoint, safe=safe, **{place: form})
        if not isinstance(body, dict):
            raise ApiError(f"Amplitude answered {method} {endpoint} with a success that holds no JSON object.")
        return body

    def _list(self, kind: str, **query: Any) -> list[Json]:
        return list(self._call("GET", kind, query)["data"])

    def _get(self, kind: str, name: str, event_type: str | None = None) -> Json | None:
        try:
            return dict(self._call("GET", f"{kind}/{segment(name)}", {"event_type": event_type})["data"])
        except ApiError as error:
            # For the other kinds, 404 means that the Amplitude plan does not include this API.
            if (error.status, error.message) == (404 if kind == "user-property" else 400, "Not found"):
                return None
            raise

    def _create(self, kind: str, name: str, fields: Json) -> None:
        bare = name.removeprefix("gp:") if kind == "user-property" else name
        self._call("POST", kind, fields | {NAME_FIELDS[kind]: _not_blank(bare)})

    def _update(self, kind: str, name: str, fields: Json) -> None:
        if kind == "event-property" and fields["event_type"] is not None and fields.get("overrideScope") != "shared":
            for field in SHARED_ONLY:
                if fields.get(field) is not None:
                    raise _shared_only(field, name)
            # Without this, Amplitude changes the shared property whenever the event type has no override.
            fields = fields | {"overrideScope": fields.get("overrideScope") or "override"}
        renames = any(field.startswith("new_") for field in fields)  # a second try would miss the old name
        self._call("PUT", f"{kind}/{segment(name)}", fields, safe=not renames)

    def _restore(self, kind: str, name: str, event_type: str | None = None) -> None:
        self._call("POST", f"{kind}/{segment(name)}/restore", {"event_type": event_type})

    def _upsert(self, kind: str, name: str, fields: Json, event_type: str | None = None) -> Outcome:
        scope = {"event_type": event_type}
        restored = False
        current = self._get(kind, name, event_type)
        if current is None:
            refusal = _refusal(self._create, kind, name, fields | scope)
            if refusal is None:
                return "created"
            current = self._get(kind, name, event_type)  # another task may have created it since the first look
            if current is None and refusal.status in TAKEN:
                restored = _refusal(self._restore, kind, name, event_type) is None
                current = self._get(kind, name, event_type)
            # A read may miss a hidden event type or user property. Then only an update can show that it exists.
            may_be_hidden = refusal.status in TAKEN and kind != "event-property" and _differences(None, fields)
            if current is None and not may_be_hidden:
                raise _explained(refusal, name, event_type)
        changes = _differences(current, fields)
        if not changes:
            return "restored" if restored else "unchanged"
        refusal = _refusal(self._update, kind, name, changes | scope)
        if refusal is None:
            return "restored" if restored else "updated"
        if current is None or "not in schema" not in refusal.message:
            raise refusal
        # It is unexpected: it has data, but is not in the plan. Put it there, unless another task just has.
        if _refusal(self._create, kind, name, fields | scope) is None:
            return "created"
        self._update(kind, name, changes | scope)
        return "updated"

    def default_url(self, extra: Json) -> str:
        region = str(extra.get("region") or "us").strip().lower()
        if region not in REGIONS:
            raise ValueError(f"The region of the connection {self.http_conn_id!r} must be us or eu, not {region!r}.")
        return REGIONS[region]

    def sign_in(self, connection: Any) -> Credentials:
        key = self.required(connection.login, "the API key as its login")
        secret = self.required(connection.password, "the secret key as its password")
        return Credentials.basic(key, secret)

    def complaint(self, response: requests.Response, body: Json) -> Complaint | None:
        match body:
            case {"success": True}:
                return None
            case {"errors": [{"message": _}, *_] as errors}:
                return Complaint("; ".join(str(error.get("message")) for error in errors))
            case {"error": {"metadata": {"details": details}}}:
                advice = "(check the keys, and the region)" if response.status_code == 403 else ""
                return Complaint(str(details), advice=advice)
        return Complaint(f"Not a success: {response.text}")


def _refusal(write: Callable[..., None], *arguments: Any) -> ApiError | None:
    """Make a write, and return Amplitude's refusal of it, if any. An outage, a rate limit or a bad key still raises."""
    try:
        write(*arguments)
    except ApiError as error:
        if error.status not in REFUSED:
            raise
        return error
    return None


def _explained(refusal: ApiError, name: str, event_type: str | None) -> ApiError:
    if event_type is None or refusal.status not in TAKEN:
        return refusal
    advice = f"If the shared property is deleted, restore_event_property({name!r}) brings it back on every event type."
    return ApiError(f"{refusal} {advice}", refusal.status, refusal.message)


def _shared_only(field: str, name: str) -> ValueError:
    return ValueError(f"{field} would change {name!r} for every event type. To do that, leave out the event type.")


def _not_blank(name: str) -> str:
    if not str(name or "").strip():
        raise ValueError(f"A name cannot be blank: {name!r}")
    return name


def _differences(current: Json | None, wanted: Json) -> Json:
    """The wanted fields that an item does not hold. That is all of them, if the item could not be read."""
    return {
        field: value
        for field, value in wanted.items()
        if value is not None and (current is None or _normal(field, current.get(field)) != _normal(field, value))
    }


def _spelled(field: str, value: Any) -> str:
    """A value as a form holds it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple | set):
        if any("," in str(item) for item in value):
            raise ValueError(f"Amplitude separates {field} with commas, so none of them can hold one: {value!r}")
        return ",".join(map(str, value))
    return str(value)


def _normal(field: str, value: Any) -> Any:
    """A value in a form that compares equal whether it was written or read."""
    text = "" if value is None else _spelled(field, value["name"] if isinstance(value, dict) else value)
    return {item.strip() for item in text.split(",")} - {""} if field in LISTS else text
