"""The Amplitude Taxonomy practice API. docs/practice-apis.md says which behaviours are verified."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from hooklab.practice.api import Api, basic, route
from hooklab.practice.faults import control, phrase
from hooklab.practice.messages import Refusal, Reply, Request, json_reply

Json = dict[str, Any]
ROOT = "/api/2/taxonomy"
HIDERS = [f"is_hidden_from_{place}" for place in ("dropdowns", "persona_results", "pathfinder", "timeline")]
COMMON: Json = {"description": "", "type": "any", "enum_values": None, "regex": None, "is_array_type": False}
COMMON |= {"is_hidden": False, "classifications": []}
CHOICES = {"type": {"string", "number", "boolean", "enum", "any"}, "classifications": {"PII", "SENSITIVE", "REVENUE"}}
ONCE_INGESTED = {"display_name", "is_hidden", *HIDERS}


@dataclass(frozen=True)
class Kind:
    key: str  # the field that holds an item's name
    rename: str
    defaults: Json
    missing: int = 400


KINDS = {
    "event": Kind(
        "event_type",
        "new_event_type",
        {"description": "", "display_name": None, "category": None, "tags": [], "is_active": True, "owner": None}
        | dict.fromkeys(HIDERS, False),
    ),
    "event-property": Kind("event_property", "new_event_property_value", COMMON | {"is_required": False}),
    "user-property": Kind("user_property", "new_user_property_value", COMMON, missing=404),
}


@dataclass
class Item:
    """An event type or a property. One that Amplitude has received data for is marked deleted, never removed."""

    kind: str
    name: str
    event_type: str | None  # of an event's own property
    fields: Json
    ingested: bool = False
    deleted: bool = False

    @property
    def hidden(self) -> bool:
        return self.kind != "event-property" and any(self.fields.get(flag) for flag in ("is_hidden", HIDERS[0]))

    def shown(self) -> Json:
        own: Json = {
            "event": {"deleted": self.deleted or None},
            "event-property": {"event_type": self.event_type},
            "user-property": {"deleted": self.deleted},
        }[self.kind]  # type: ignore[assignment]
        return {KINDS[self.kind].key: self.name, **self.fields, **own}


class Amplitude(Api):
    name = "amplitude"
    host = "amplitude.test"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.api_key, self.secret_key = self.digest("key")[:32], self.digest("secret")[:32]
        self.categories: dict[int, str] = {4100: "Booking"}
        self.last_category = 4100
        self.items: list[Item] = []
        self.add("event", "Parcel Booked", ingested=True, description="Booked.", category={"name": "Booking"})
        self.add("event", "Label Printed", ingested=True, deleted=True)
        self.add("event", "Debug Ping", ingested=True, is_hidden_from_dropdowns=True)
        self.add("event-property", "weight_kg", "Parcel Booked", ingested=True, type="number")
        self.add("event-property", "service", "Parcel Booked", ingested=True, deleted=True)
        for name in ("user_id", "device_id", "_time", "gp:plan"):
            self.add("user-property", name, ingested=True)

    @property
    def credentials(self) -> dict[str, str]:
        return {"api_key": self.api_key, "secret_key": self.secret_key}

    @property
    def connections(self) -> dict[str, dict[str, str]]:
        return {"amplitude": {"login": self.api_key, "password": self.secret_key}}

    def add(
        self,
        kind: str,
        name: str,
        event_type: str | None = None,
        *,
        ingested: bool = False,
        deleted: bool = False,
        **fields: Any,
    ) -> Item:
        """Put an item in the plan. `kind` is "event", "event-property" or "user-property"."""
        self.items.append(Item(kind, name, event_type, KINDS[kind].defaults | fields, ingested, deleted))
        return self.items[-1]

    def find(self, kind: str, name: str, event_type: str | None = None) -> Item | None:
        """An item, even a deleted one."""
        return next((i for i in self.items if (i.kind, i.name, i.event_type) == (kind, name, event_type)), None)

    @control
    def ingest(self, event_type: str) -> None:
        """Do what an app does by sending an event: from now on the event type has data."""
        (self.find("event", event_type) or self.add("event", str(event_type))).ingested = True

    def authenticate(self, request: Request) -> None:
        sent = request.headers.get("authorization", "")
        if self.revoked or sent != basic(self.api_key, self.secret_key):
            known = sent.startswith(basic(self.api_key, ""))  # "key:" is 33 bytes, so whole base64 groups
            raise Refusal(403, "Invalid API/Secret Key combination" if known else "Invalid API Key")

    def refuse(self, refusal: Refusal) -> Reply:
        message = refusal.message or phrase(refusal.status)
        if refusal.status == 403:
            return json_reply(
                {"error": {"http_code": 403, "type": "unspecified", "metadata": {"details": message}}}, 403
            )
        return json_reply({"success": False, "errors": [{"message": message}]}, refusal.status)

    def unrouted(self, request: Request, allowed: list[str]) -> Refusal:
        return Refusal(405 if allowed else 404, f"The practice API does not implement {request.method} {request.path}.")

    def accept(self, request: Request, result: Any) -> Reply:
        return json_reply({"success": True} | ({} if result is None else {"data": result}))

    def cost(self, request: Request) -> int:
        return 1 if request.method == "GET" else 2

    @route("GET", ROOT + "/{kind}")
    def list_(self, request: Request, kind: str) -> list[Json]:
        if kind == "category":
            return [{"id": id, "name": name} for id, name in self.categories.items()]
        event_type = self._scope(request, kind)
        everything = request.query.get("showDeleted") == "true" and kind != "event-property"
        mine = [item for item in self.items if (item.kind, item.event_type) == (kind, event_type)]
        return [item.shown() for item in mine if not item.hidden and (everything or not item.deleted)]

    @route("GET", ROOT + "/{kind}/{name}")
    def get(self, request: Request, kind: str, name: str) -> Json:
        if kind == "category":
            for category in self.list_(request, kind):
                if category["name"] == _in_path(name):
                    return category
            raise Refusal(400, "Not found")
        item = self._named(request, kind, name)
        if item is None or (
            item.deleted and not (kind == "user-property" and request.query.get("showDeleted") == "true")
        ):
            raise Refusal(KINDS[kind].missing, "Not found")
        return item.shown()

    @route("POST", ROOT + "/{kind}")
    def create(self, request: Request, kind: str) -> None:
        if kind == "category":
            name = self._category_name(request)
            self.last_category += 1
            self.categories[self.last_category] = name
            return
        event_type, form = self._scope(request, kind), _form(request)
        name = _required(form, KINDS[kind].key)
        name = f"gp:{name}" if kind == "user-property" else name
        if self.find(kind, name, event_type):
            owner = f' for event "{event_type}"' if event_type else ""
            article = "a" if kind == "user-property" else "an"
            raise Refusal(
                409, f'Attempted to add {article} {kind.replace("-", " ")}, "{name}"{owner}, that already exists.'
            )
        self.add(kind, name, event_type, **self._changes(Item(kind, name, event_type, KINDS[kind].defaults), form))

    @route("PUT", ROOT + "/{kind}/{name}")
    def update(self, request: Request, kind: str, name: str) -> None:
        if kind == "category":
            id, old = self._category(name)
            self.categories[id] = self._category_name(request, but=old)
            return self._recategorise(old, {"name": self.categories[id]})
        item, form = self._named(request, kind, name), _form(request)
        if item is None or item.deleted:
            raise Refusal(409, f'Attempted to change the {kind} "{name}", but the {kind} is not in schema.')
        new = form.pop(KINDS[kind].rename, None)
        new = name if not new else f"gp:{new.removeprefix('gp:')}" if kind == "user-property" else new
        if new != name and (item.ingested or self.find(kind, new, item.event_type)):
            raise Refusal(409, f'Attempted to rename "{name}", which has data, or to a name that already exists.')
        item.fields = item.fields | self._changes(item, form)
        for own in self.items:
            if kind == "event" and own.event_type == name:
                own.event_type = new
        item.name = new

    @route("DELETE", ROOT + "/{kind}/{name}")
    def delete(self, request: Request, kind: str, name: str) -> None:
        if kind == "category":
            return self._recategorise(self.categories.pop(self._category(name)[0]), None)
        item = self._named(request, kind, name)
        if item is None or item.deleted:
            raise Refusal(400, "Not found")
        if kind == "user-property" and not name.startswith("gp:"):
            raise Refusal(400, "A built-in user property cannot be deleted.")
        item.deleted = True
        if not item.ingested:
            self.items = [i for i in self.items if i is not item and not (kind == "event" and i.event_type == name)]

    @route("POST", ROOT + "/{kind}/{name}/restore")
    def restore(self, request: Request, kind: str, name: str) -> None:
        scope = self._scope(request, kind)  # with none, an event property comes back in the whole project
        named = [item for item in self.items if (item.kind, item.name) == (kind, _in_path(name))]
        deleted = [item for item in named if item.deleted and scope in (None, item.event_type)]
        if not deleted:
            raise Refusal(400, "Not found")
        for item in deleted:
            item.deleted = False

    def _scope(self, request: Request, kind: str) -> str | None:
        """The event type whose own property a request is about, if any."""
        if kind not in KINDS:
            raise self.unrouted(request, [])
        if request.query and request.method != "GET":
            raise Refusal(400, "The practice API takes a write's fields only in its body.")
        sent = _form(request) | request.query
        if kind != "event-property" or "event_type" not in sent:
            return None
        event = self.find("event", sent["event_type"])
        if event is None or event.deleted:
            raise Refusal(400, "Not found")
        return event.name

    def _named(self, request: Request, kind: str, name: str) -> Item | None:
        return self.find(kind, _in_path(name), self._scope(request, kind))

    def _changes(self, item: Item, form: dict[str, str]) -> Json:
        changes: Json = {}
        for name, text in form.items():
            default = KINDS[item.kind].defaults.get(name, ...)
            if name == "event_type" and item.kind == "event-property":
                continue
            if default is ...:
                raise Refusal(400, f"The practice API does not implement the field {name} here.")
            if name in ONCE_INGESTED and not item.ingested:
                raise Refusal(400, f"{name} can be set only once data has been ingested.")
            value: Any = text
            if isinstance(default, bool):
                if text not in ("true", "false"):
                    raise Refusal(400, f"{name} must be true or false, not {text}.")
                value = text == "true"
            elif isinstance(default, list):
                value = [part.strip() for part in text.split(",") if part.strip()]
            elif name == "category":
                value = {"name": text} if text in self.categories.values() else None
            if name in CHOICES and not set(value if isinstance(value, list) else [value]) <= CHOICES[name]:
                raise Refusal(400, f"{name} must be among: {', '.join(sorted(CHOICES[name]))}.")
            changes[name] = value
        for name, needed in (("regex", "string"), ("enum_values", "enum")):
            if changes.get(name) and (item.fields | changes)["type"] != needed:
                raise Refusal(400, f"{name} needs the type {needed}.")
        return changes

    def _category(self, id: str) -> tuple[int, str]:
        for number, name in self.categories.items():
            if str(number) == id:
                return number, name
        raise Refusal(409, f'Attempted to operate on entity event_category, id "{id}", that does not exist.')

    def _category_name(self, request: Request, but: str = "") -> str:
        name = _required(form := _form(request), "category_name")
        if form:
            raise Refusal(400, f"The practice API does not implement the field {next(iter(form))} here.")
        if name != but and name in self.categories.values():
            raise Refusal(409, f'Attempted to add a category, "{name}", that already exists.')
        return name

    def _recategorise(self, old: str, new: Json | None) -> None:
        for item in self.items:
            if item.fields.get("category") == {"name": old}:
                item.fields["category"] = new


def _in_path(name: str) -> str:
    if "/" in name:
        raise Refusal(400, "The practice API does not implement names with a slash in a path.")
    return name


def _form(request: Request) -> dict[str, str]:
    if request.body and request.media_type != "application/x-www-form-urlencoded":
        raise Refusal(400, "The practice API takes only a form body: application/x-www-form-urlencoded.")
    if len(parse_qsl(request.text, keep_blank_values=True)) > len(request.form):
        raise Refusal(400, "A field was sent more than once. Send a list as one comma-separated string.")
    return request.form


def _required(form: dict[str, str], name: str) -> str:
    if not form.get(name):
        raise Refusal(400, f"{name} is required.")
    return form.pop(name)
