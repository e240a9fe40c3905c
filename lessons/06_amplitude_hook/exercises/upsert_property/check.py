from copy import deepcopy
from urllib.parse import unquote

from hooklab.checking import brief

from .._amplitude import always, call, new_hook, refusal

NAME = "PropertyHook"

KIND = "event-property"


class Case:
    """An event type's property in some state. Another event type uses the same shared property."""

    def __init__(self, t, Hook, state, required=True, override=False, **old):
        self.hook, api = new_hook(t, Hook), t.amplitude
        self.event, self.name = f"{t.word()} & Go+ #1? 5%25", f"{t.word()}? a+b & #2 50%25"
        self.wanted = {"type": t.random.choice(["number", "string", "boolean"]), "is_required": required}
        api.add("event", self.event)
        self.kept = {"description": ""} if state == "missing" else {"description": t.word(), "is_array_type": True}
        fields = self.wanted | old | self.kept
        shared = {"type": "enum"} if override or state == "missing" else fields
        api.add(KIND, self.name, "Parcel Booked", **shared)
        if state != "missing":
            deleted = state == "deleted"
            item = api.add(KIND, self.name, self.event, ingested=deleted, deleted=deleted, **fields)
            if not override:
                item.own = None
        if state == "deleted":  # somebody meant this one to stay deleted
            api.add(KIND, self.name, "Debug Ping", ingested=True, deleted=True)

    def upsert(self):
        return self.hook.upsert_property(self.event, self.name, self.wanted["type"], self.wanted["is_required"])


def settles(t, case, before, outcome):
    def others():
        return deepcopy([i for i in t.amplitude.items if (i.name, i.event_type) != (case.name, case.event)])

    untouched = others()
    got, error = call(t, case.upsert)
    updates = [exchange.request.form for exchange in t.wire if exchange.request.method == "PUT"]
    has_changed_another = others() != untouched
    lacks_override = any(form.get("overrideScope") != "override" for form in updates)
    if has_changed_another and lacks_override and any("event_type" in form for form in updates):
        t.fail(
            "asks for an override",
            f"The property was {before}, and your `PUT` changed the shared property, which other event types use. "
            "Send `overrideScope=override` with every `PUT`.",
        )
    if has_changed_another:
        t.fail(
            "changes only that property",
            "You changed or created another property. Send `event_type` with every request, "
            "and encode the name only in paths.",
        )
    if error:
        for request in (exchange.request for exchange in t.wire if KIND in exchange.request.path):
            arrived = unquote(request.path.partition(f"{KIND}/")[2].removesuffix("/restore"))
            if arrived not in ("", case.name):
                t.fail(
                    "encodes the name",
                    f'A path named `{arrived}`, and not `{case.name}`. Encode the name with `quote(name, safe="")`.',
                )
            if "event_type" not in request.query | request.form:
                t.fail(
                    "names the event type",
                    f"Your `{request.method} {request.path}` had no `event_type`, so it was about the shared property.",
                )
        raise error
    item = t.amplitude.find(KIND, case.name, case.event)
    t.expect(item, "creates a missing property", f"The property was {before}, and it is missing afterwards. Create it.")
    if item.deleted:
        t.fail(
            "restores a deleted property",
            "The property was deleted, and it still is. A `409` on the create means: restore it.",
        )
    held = {field: item.fields[field] for field in case.wanted}
    t.expect(
        held == case.wanted,
        "sets type and is_required",
        f"The property was {before}. Afterwards it has `{held}`, and should have `{case.wanted}`.",
    )
    for field, value in case.kept.items():
        if item.fields[field] != value:
            t.fail(
                "keeps other fields",
                f"The property's `{field}` did not survive. Change only `type` and `is_required`, with a `PUT`.",
            )
    writes = [exchange.request.method for exchange in t.wire if exchange.request.method != "GET"]
    if outcome == "unchanged" and writes:
        t.fail(
            "writes only what differs",
            f"The property was {before}, and you sent a `{writes[0]}`. Read first, and remember that `is_required` "
            "comes back as a boolean.",
        )
    t.expect(
        got == outcome,
        "says what it did",
        f"The property was {before}. You returned `{brief(got)}`, not `{outcome!r}`.",
    )


def check(t, PropertyHook):
    for state, required, old, before, outcome in [
        ("missing", True, {}, "missing", "created"),
        ("missing", False, {}, "missing", "created"),
        ("live", True, {"type": "any"}, "there with another type", "updated"),
        ("live", False, {"is_required": True}, "there and required", "updated"),
        ("live", True, {"is_required": False}, "there and optional", "updated"),
        ("live", True, {"type": "any", "override": True}, "overridden with another type", "updated"),
        ("deleted", True, {"type": "any", "is_required": False}, "deleted, with old fields", "restored"),
        ("deleted", False, {"is_required": True}, "deleted, with old fields", "restored"),
        ("deleted", True, {"type": "any", "override": True}, "deleted, with an old override", "restored"),
        ("deleted", True, {}, "deleted, with the right fields", "restored"),
    ]:
        case = Case(t, PropertyHook, state, required, **old)
        settles(t, case, before, outcome)
        if outcome == "created":  # once required, and once not
            settles(t, case, "already right", "unchanged")

    steps = {
        "read": lambda request: request.method == "GET",
        "create": lambda request: request.method == "POST" and not request.path.endswith("/restore"),
        "restore": lambda request: request.path.endswith("/restore"),
        "update": lambda request: request.method == "PUT",
    }
    for state, step, status, message in [
        ("missing", "read", 400, "Invalid request"),
        ("missing", "read", 400, "Invalid name: Page Not found"),
        ("missing", "read", 404, "Not found"),
        ("missing", "read", 500, "Internal error"),
        ("missing", "create", 400, "Invalid request"),
        ("deleted", "create", 400, "Invalid request"),
        ("deleted", "create", 500, "Internal error"),
        ("deleted", "restore", 500, "Internal error"),
        ("deleted", "restore", 409, "Conflict"),
        ("deleted", "restore", 400, "Not found"),
        ("deleted", "update", 500, "Internal error"),
        ("live", "update", 409, "Conflict"),
    ]:
        case, reply = Case(t, PropertyHook, state, type="any"), refusal(t, status, message)
        always(t, reply, steps[step])
        got, error = call(t, case.upsert)
        t.expect(
            error or not any(exchange.reply is reply for exchange in t.wire),
            "raises on other errors",
            f"The {step} got `{status}` with `{message}`, and you returned `{brief(got)}`. Raise: handle only `400` "
            "with exactly `Not found` on the read, and `409` on the create.",
        )
