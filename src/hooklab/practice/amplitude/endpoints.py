"""The Amplitude practice API's endpoints."""

from typing import Any
from urllib.parse import parse_qsl

from hooklab.practice.amplitude.items import KINDS, Item, Json
from hooklab.practice.amplitude.project import Project
from hooklab.practice.api import basic, route
from hooklab.practice.faults import Refusal
from hooklab_harness.messages import Reply, Request, json_reply, phrase

ROOT = "/api/2/taxonomy"


class Amplitude(Project):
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
        return [item.shown() for item in mine if not item.hidden and (everything or not item.gone)]

    @route("GET", ROOT + "/{kind}/{name}")
    def get(self, request: Request, kind: str, name: str) -> Json:
        if kind == "category":
            for category in self.list_(request, kind):
                if category["name"] == _in_path(name):
                    return category
            raise Refusal(400, "Not found")
        item = self._named(request, kind, name)
        even_deleted = kind == "user-property" and request.query.get("showDeleted") == "true"
        if item is None or (item.gone and not even_deleted):
            raise Refusal(KINDS[kind].missing, "Not found")
        return item.shown()

    @route("POST", ROOT + "/{kind}")
    def create(self, request: Request, kind: str) -> None:
        if kind == "category":
            name = self._category_name(request)
            self.last_category += 1
            self.categories[self.last_category] = name
            return
        event_type = self._scope(request, kind)
        form = _fields(request, kind)
        name = _required(form, KINDS[kind].key)
        name = f"gp:{name}" if kind == "user-property" else name
        taken = self.find(kind, name, event_type)
        if taken and taken.unexpected:
            taken.own = taken.fields | self._changes(taken, form)
            taken.unexpected = False
            return
        shared = self.find(kind, name) if event_type else None
        if taken or (shared and shared.deleted):
            owner = f' for event "{event_type}"' if event_type else ""
            article = "a" if kind == "user-property" else "an"
            raise Refusal(
                409, f'Attempted to add {article} {kind.replace("-", " ")}, "{name}"{owner}, that already exists.'
            )
        if shared:
            _refuse_classifications(form, name)
        draft = Item(kind, name, shared.fields if shared else KINDS[kind].defaults)
        self.add(kind, name, event_type, **self._changes(draft, form))

    @route("PUT", ROOT + "/{kind}/{name}")
    def update(self, request: Request, kind: str, name: str) -> None:
        if kind == "category":
            id, old = self._category(name)
            self.categories[id] = self._category_name(request, but=old)
            return self._recategorise(old, {"name": self.categories[id]})
        item = self._named(request, kind, name)
        if item is None or item.gone or item.unexpected:
            raise Refusal(409, f'Attempted to change the {kind} "{name}", but the {kind} is not in schema.')
        form = _fields(request, kind)
        target = _target(item, form)
        new = form.pop(KINDS[kind].rename, None) or name
        if kind == "user-property" and new != name:
            new = f"gp:{new.removeprefix('gp:')}"
        changes = self._changes(target, form)
        if new != name:
            self._rename(item.shared or item, new)
        target.own = target.fields | changes
        if target is not item:
            item.own = None

    @route("DELETE", ROOT + "/{kind}/{name}")
    def delete(self, request: Request, kind: str, name: str) -> None:
        if kind == "category":
            return self._recategorise(self.categories.pop(self._category(name)[0]), None)
        event_type = self._event_type_sent(request, kind)
        if not self._is_available(event_type):
            event_type = None  # "If the event type isn't available", Amplitude deletes the shared property
        item = self.find(kind, _in_path(name), event_type)
        if item is None or item.gone:
            raise Refusal(400, "Not found")
        if kind == "user-property" and not name.startswith("gp:"):
            raise Refusal(400, "A built-in user property cannot be deleted.")
        if item.ingested:
            item.deleted, item.unexpected = True, False
            return
        for removed in [item, *self.dependants(item)]:
            self.items.remove(removed)

    @route("POST", ROOT + "/{kind}/{name}/restore")
    def restore(self, request: Request, kind: str, name: str) -> None:
        item = self._named(request, kind, name)
        if item is None or not item.deleted or (item.shared and item.shared.deleted):
            raise Refusal(400, "Not found")
        item.deleted = False

    def _event_type_sent(self, request: Request, kind: str) -> str | None:
        if kind not in KINDS:
            raise self.unrouted(request, [])
        if request.query and request.method != "GET":
            raise Refusal(400, "The practice API takes a write's fields only in its body.")
        sent = _form(request) | request.query
        return sent.get("event_type") if kind == "event-property" else None

    def _is_available(self, event_type: str | None) -> bool:
        event = self.find("event", event_type) if event_type else None
        return event is not None and not event.deleted

    def _scope(self, request: Request, kind: str) -> str | None:
        """The event type whose property a request is about, if any."""
        event_type = self._event_type_sent(request, kind)
        if event_type is not None and not self._is_available(event_type):
            raise Refusal(400, "Not found")
        return event_type

    def _named(self, request: Request, kind: str, name: str) -> Item | None:
        return self.find(kind, _in_path(name), self._scope(request, kind))

    def _changes(self, item: Item, form: dict[str, str]) -> Json:
        return item.changes(form, list(self.categories.values()))

    def _rename(self, item: Item, new: str) -> None:
        if item.ingested or self.find(item.kind, new):
            raise Refusal(409, f'Attempted to rename "{item.name}", which has data, or to a name that already exists.')
        for dependant in self.dependants(item):
            if item.kind == "event":
                dependant.event_type = new
            else:
                dependant.name = new
        item.name = new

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


def _target(item: Item, form: dict[str, str]) -> Item:
    """What a PUT changes: with no overrideScope, an event type's override if it has one, else the shared property."""
    if item.shared is None:
        return item
    scope = form.pop("overrideScope", "shared" if item.own is None else "override")
    if scope == "shared":
        return item.shared
    if scope != "override":
        raise Refusal(400, "overrideScope must be override or shared.")
    _refuse_classifications(form, item.name)
    return item


def _refuse_classifications(form: dict[str, str], name: str) -> None:
    if "classifications" in form:
        raise Refusal(409, f'Attempted to set classifications on an overridden event property, "{name}".')


def _fields(request: Request, kind: str) -> dict[str, str]:
    """A write's form, less the event type that only says whose property it is about."""
    form = _form(request)
    if kind == "event-property":
        form.pop("event_type", None)
    return form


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
