from copy import deepcopy
from textwrap import dedent, indent
from urllib.parse import unquote

from hooklab.checking import Exercise, Right, Wrong, brief

from ._amplitude import always, call, new_hook, refusal

KIND = "event-property"


class Case:
    """An event type's property in some state. Another event type uses the same shared property."""

    def __init__(self, t, Hook, state, required=True, override=False, **old):
        self.hook, api = new_hook(t, Hook), t.amplitude
        self.event, self.name = f"{t.word()} & Go", f"{t.word()} #2 50%25"
        self.wanted = {"type": t.random.choice(["number", "string", "boolean"]), "is_required": required}
        api.add("event", self.event)
        self.description = "" if state == "missing" else t.word()
        fields = self.wanted | old | {"description": self.description}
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
    if others() != untouched and any("event_type" in form for form in updates):
        t.expect(
            all(form.get("overrideScope") == "override" for form in updates),
            "asks for an override",
            f"The property was {before}, and your `PUT` changed the shared property, which other event types use. "
            "Send `overrideScope=override` with every `PUT`.",
        )
    t.expect(
        others() == untouched,
        "changes only that property",
        "You changed or created another property. Send `event_type` with every request, "
        "and encode the name only in paths.",
    )
    if error:
        for request in (exchange.request for exchange in t.wire if KIND in exchange.request.path):
            arrived = unquote(request.path.partition(f"{KIND}/")[2].removesuffix("/restore"))
            t.expect(
                arrived in ("", case.name),
                "encodes the name",
                f'A path named `{arrived}`, and not `{case.name}`. Encode the name with `quote(name, safe="")`.',
            )
            t.expect(
                "event_type" in request.query | request.form,
                "names the event type",
                f"Your `{request.method} {request.path}` had no `event_type`, so it was about the shared property.",
            )
        raise error
    item = t.amplitude.find(KIND, case.name, case.event)
    t.expect(item, "creates it", f"The property was {before}, and it is missing afterwards. Create it.")
    t.expect(
        not item.deleted,
        "restores it",
        "The property was deleted, and it still is. A `409` on the create means: restore it.",
    )
    held = {field: item.fields[field] for field in case.wanted}
    t.expect(
        held == case.wanted,
        "sets the fields",
        f"The property was {before}. Afterwards it has `{held}`, and should have `{case.wanted}`.",
    )
    t.expect(
        item.fields["description"] == case.description,
        "keeps other fields",
        "The property's description did not survive. Change only `type` and `is_required`, with a `PUT`.",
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
        ("missing", "create", 400, "Invalid request"),
        ("deleted", "create", 500, "Internal error"),
        ("deleted", "restore", 500, "Internal error"),
        ("deleted", "update", 500, "Internal error"),
        ("live", "update", 409, "Conflict"),
    ]:
        case, reply = Case(t, PropertyHook, state, type="any"), refusal(status, message)
        always(t, reply, steps[step])
        got, error = call(t, case.upsert)
        t.expect(
            error or not any(exchange.reply is reply for exchange in t.wire),
            "raises on other errors",
            f"The {step} got `{status}` with `{message}`, and you returned `{brief(got)}`. Raise: handle only `400` "
            "with exactly `Not found` on the read, and `409` on the create.",
        )


GIVEN = """\
from urllib.parse import quote

from airflow.providers.http.hooks.http import HttpHook


class AmplitudeError(Exception):
    def __init__(self, status, message):
        super().__init__(status, message)
        self.status, self.message = status, message


class PropertyHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, path, fields=None):
        self.method = method
        options = {"timeout": 10, "check_response": False}
        response = self.run(f"api/2/taxonomy/{path}", fields, extra_options=options)
        try:
            body = response.json()
        except ValueError:
            body = {}
        match body:
            case {"success": True} if response.ok:
                return body.get("data")
            case {"errors": [{"message": message}, *_]}:
                raise AmplitudeError(response.status_code, message)
        raise AmplitudeError(response.status_code, response.text[:200])

    def upsert_property(self, event_type, name, value_type, is_required):
"""


def hook_with(body):
    return GIVEN + indent(dedent(body).strip("\n"), " " * 8)


NOT_MISSING = '(error.status, error.message) != (400, "Not found")'

exercise = Exercise(
    id="upsert-property",
    title="An upsert that brings it back",
    name="PropertyHook",
    text="""
        Finish `PropertyHook`, an `HttpHook` that comes with a `_request` like the one above.
        `upsert_property(event_type, name, value_type, is_required)` leaves that event type's property in the plan, with
        the fields `type` (text, such as `"number"`) and `is_required` (a boolean) as given. The event type exists.

        | The property is | You | And return |
        |---|---|---|
        | Missing | Create it | `"created"` |
        | Deleted | Restore it, and bring its fields up to date | `"restored"` |
        | There, but different | Update it, with a `PUT` to its path | `"updated"` |
        | Already right | Send only `GET`s | `"unchanged"` |

        - Its other fields stay as they are. So do the shared property of that name, and other event types' own. Send
          `event_type` with every request, the restore included. The event type may have no override yet.
        - Names can hold spaces, `&`, `?`, `#`, `%` and `+`, but no `/`.
        - Handle two errors: `400` with exactly the message `Not found` on the read, and `409` on the create. Any other
          error raises.
    """,
    starter=hook_with("raise NotImplementedError"),
    hints=(
        "Follow the diagram. Two requests need a `try`, the read and the create, and each handles exactly one error. "
        "The cells about `weight_kg` show the paths and fields.",
        'Read inside `try`; re-raise unless `(error.status, error.message) == (400, "Not found")`. Then create inside '
        '`try`; re-raise unless `error.status == 409`, and else restore and `PUT`. Send `"true"` or `"false"`, but '
        "compare with the boolean. Only the `PUT` takes `overrideScope`.",
    ),
    solution=hook_with("""
        path, scope = "event-property/" + quote(name, safe=""), {"event_type": event_type}
        form = {**scope, "type": value_type, "is_required": str(is_required).lower()}
        update = {**form, "overrideScope": "override"}  # or the shared property may change
        try:
            current = self._request("GET", path, scope)
        except AmplitudeError as error:
            if (error.status, error.message) != (400, "Not found"):
                raise
            current = None

        if current is not None:
            if (current["type"], current["is_required"]) == (value_type, is_required):
                return "unchanged"
            self._request("PUT", path, update)
            return "updated"

        try:
            self._request("POST", "event-property", {"event_property": name, **form})
            return "created"
        except AmplitudeError as error:
            if error.status != 409:
                raise
        self._request("POST", f"{path}/restore", scope)
        self._request("PUT", path, update)  # it comes back with its old fields
        return "restored"
    """),
    why="""
        A read cannot tell a deleted property from one that never existed, so the create's `409` does that. After the
        restore, one `PUT` is simpler than another read and comparison, and it is safe to repeat. Stop this method
        after any request, and the next call still reaches the same end: that is what makes a task retry safe.
    """,
    check=check,
    right=[
        Right(
            code=hook_with("""
                path, scope = f"event-property/{quote(name)}", {"event_type": event_type}
                form = scope | {"type": value_type, "is_required": "true" if is_required else "false"}

                def read():
                    return {p["event_property"]: p for p in self._request("GET", "event-property", scope)}.get(name)

                outcome = None
                if not read():
                    try:
                        self._request("POST", "event-property", scope | {"event_property": name})
                        outcome = "created"
                    except AmplitudeError as error:
                        if error.status != 409:
                            raise
                        self._request("POST", path + "/restore", scope)
                        outcome = "restored"
                now = read()
                if now["type"] == value_type and now["is_required"] == is_required:
                    return outcome or "unchanged"
                self._request("PUT", path, form | {"overrideScope": "override"})
                return outcome or "updated"
            """)
        ),
        Right(
            code="""
            from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook

            class PropertyHook(AmplitudeTaxonomyHook):
                def upsert_property(self, event_type, name, value_type, is_required):
                    return self.upsert_event_property(name, event_type, type=value_type, is_required=is_required)
            """
        ),
    ],
    wrong=[
        Wrong("it still is", change={'self._request("POST", f"{path}/restore", scope)': 'return "unchanged"'}),
        Wrong("deleted, with old fields", change={'self._request("PUT", path, update)  #': "#"}),
        Wrong(
            "comes back as a boolean", change={"== (value_type, is_required)": '== (value_type, form["is_required"])'}
        ),
        Wrong("there and required", change={"== (value_type, is_required)": '== (value_type, current["is_required"])'}),
        Wrong(
            "another property", change={'{"event_type": event_type}': "{}", '"PUT", path, update': '"PUT", path, form'}
        ),
        Wrong("/restore` had no `event_type`", change={'/restore", scope': '/restore"'}),
        Wrong("another type, and your `PUT` changed the shared", change={'"override"}': '"shared"}'}),
        Wrong("old fields, and your `PUT` changed the shared", change={"update)  #": "form)  #"}),
        Wrong("another type, and your `PUT` changed the shared", change={', "overrideScope": "override"': ""}),
        Wrong("The read got `400`", change={NOT_MISSING: "error.status != 400"}),
        Wrong(
            "Page Not found",
            change={NOT_MISSING: 'error.status != 400 or "Not found" not in error.message'},
        ),
        Wrong("The create got `500`", change={"error.status != 409": "False"}),
        Wrong("Encode the name", change={'quote(name, safe="")': "name"}),
        Wrong("must be true or false", change={"str(is_required).lower()": "is_required"}),
        Wrong(
            "did not survive",
            change={
                'self._request("PUT", path, update)\n': 'self._request("DELETE", path, scope); '
                'self._request("POST", "event-property", {"event_property": name, **form})\n'
            },
        ),
    ],
)
