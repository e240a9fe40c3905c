"""A hook for Amplitude's Taxonomy API."""

from typing import Any, Literal

import requests

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import Complaint, Credentials, Json, JsonApiHook, segment

Outcome = Literal["created", "restored", "updated", "unchanged"]
REGIONS = {"us": "https://amplitude.com", "eu": "https://analytics.eu.amplitude.com"}
NAME_FIELDS = {"event": "event_type", "event-property": "event_property", "user-property": "user_property"}
LISTS = ("tags", "enum_values", "classifications")
BUILT_IN = ("user_id", "device_id", "_time")


class AmplitudeTaxonomyHook(JsonApiHook):
    """The connection's login is the API key, and its password the secret key. Its extra may say `"region": "eu"`.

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
        self._call("POST", "category", {"category_name": name})

    def rename_category(self, category_id: int, name: str) -> None:
        self._call("PUT", f"category/{segment(category_id)}", {"category_name": name}, safe=True)

    def delete_category(self, category_id: int) -> None:
        self._call("DELETE", f"category/{segment(category_id)}")

    def upsert_category(self, name: str) -> Outcome:
        if any(category["name"] == name for category in self.list_categories()):
            return "unchanged"
        self.create_category(name)
        return "created"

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
        """Also creates the `category`, if one is named and missing."""
        if fields.get("category"):
            self.upsert_category(fields["category"])
        return self._upsert("event", name, {"description": description, **fields})

    # Event properties. With no event type, a property is shared by all events.

    def list_event_properties(self, event_type: str | None = None) -> list[Json]:
        return self._list("event-property", event_type=event_type)

    def get_event_property(self, name: str, event_type: str | None = None) -> Json | None:
        return self._get("event-property", name, event_type=event_type)

    def create_event_property(self, name: str, event_type: str | None = None, **fields: Any) -> None:
        self._create("event-property", name, {"event_type": event_type, **fields})

    def update_event_property(self, name: str, event_type: str | None = None, **fields: Any) -> None:
        self._update("event-property", name, {"event_type": event_type, **fields})

    def delete_event_property(self, name: str, event_type: str | None = None) -> None:
        self._call("DELETE", f"event-property/{segment(name)}", {"event_type": event_type})

    def restore_event_property(self, name: str) -> None:
        """Amplitude restores a property for the whole project."""
        self._restore("event-property", name)

    def upsert_event_property(self, name: str, event_type: str | None = None, **fields: Any) -> Outcome:
        return self._upsert("event-property", name, fields, event_type=event_type)

    # User properties. Amplitude lists a custom one as gp:<name>; these methods take it with or without the prefix.

    def list_user_properties(self, *, show_deleted: bool = False) -> list[Json]:
        return self._list("user-property", showDeleted=show_deleted or None)

    def get_user_property(self, name: str) -> Json | None:
        return self._get("user-property", _listed(name))

    def create_user_property(self, name: str, **fields: Any) -> None:
        self._create("user-property", name, fields)

    def update_user_property(self, name: str, **fields: Any) -> None:
        self._update("user-property", _listed(name), fields)

    def delete_user_property(self, name: str) -> None:
        self._call("DELETE", f"user-property/{segment(_listed(name))}")

    def restore_user_property(self, name: str) -> None:
        self._restore("user-property", _listed(name))

    def upsert_user_property(self, name: str, **fields: Any) -> Outcome:
        return self._upsert("user-property", _listed(name), fields)

    def _call(self, method: str, path: str, fields: Json | None = None, safe: bool | None = None) -> Json:
        form = {name: _spelled(name, value) for name, value in (fields or {}).items() if value is not None}
        return self.request(
            method, f"api/2/taxonomy/{path}", safe=safe, **{"params" if method == "GET" else "data": form}
        )

    def _list(self, kind: str, **query: Any) -> list[Json]:
        return list(self._call("GET", kind, query)["data"])

    def _get(self, kind: str, name: str, **scope: Any) -> Json | None:
        try:
            return dict(self._call("GET", f"{kind}/{segment(name)}", scope)["data"])
        except ApiError as error:
            # For the other kinds, 404 means that the Amplitude plan does not include this API.
            if (error.status, error.message) == (404 if kind == "user-property" else 400, "Not found"):
                return None
            raise

    def _create(self, kind: str, name: str, fields: Json) -> None:
        bare = name.removeprefix("gp:") if kind == "user-property" else name
        self._call("POST", kind, {NAME_FIELDS[kind]: bare, **fields})

    def _update(self, kind: str, name: str, fields: Json) -> None:
        renames = any(field.startswith("new_") for field in fields)  # a second try would miss the old name
        self._call("PUT", f"{kind}/{segment(name)}", fields, safe=not renames)

    def _restore(self, kind: str, name: str) -> None:
        self._call("POST", f"{kind}/{segment(name)}/restore")

    def _upsert(self, kind: str, name: str, fields: Json, **scope: Any) -> Outcome:
        restored = False
        if (current := self._get(kind, name, **scope)) is None:
            try:
                self._create(kind, name, fields | scope)
                return "created"
            except ApiError as refusal:
                if refusal.status != 409:
                    raise
                restored = self._restore_if_deleted(kind, name)
                current = self._get(kind, name, **scope)
                if current is None and restored and any(scope.values()):
                    self._create(kind, name, fields | scope)  # it is back in the project, but not on this event type
                    return "restored"
                if current is None and all(value is None for value in fields.values()):
                    raise  # It may be hidden. With nothing to update, nothing can show that it exists.
        changes = {
            field: value
            for field, value in fields.items()
            if value is not None and (current is None or _normal(field, current.get(field)) != _normal(field, value))
        }
        if changes:
            self._update(kind, name, changes | scope)
        return "restored" if restored else "updated" if changes else "unchanged"

    def _restore_if_deleted(self, kind: str, name: str) -> bool:
        try:
            self._restore(kind, name)
        except ApiError as error:
            if error.message != "Not found":
                raise
            return False
        return True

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


def _listed(name: str) -> str:
    return name if name.startswith("gp:") or name in BUILT_IN else f"gp:{name}"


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
