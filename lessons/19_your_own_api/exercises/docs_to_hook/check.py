import math

from hooklab.checking import expect
from hooklab_harness.messages import json_reply
from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import JsonApiHook

NAME = "DepotHook"
PATH, MOST = "/v2/parcels/search", 50


class Depot:
    """The service in the text. At 50 a page it has four pages: a short one, an empty one, and two more."""

    def __init__(self, t):
        self.key, self.status, self.code, self.text = (t.word() for _ in range(4))
        self.parcels = [{"id": t.word(), "status": self.status} for _ in range(t.random.randint(160, 190))]
        self.hidden = self.parcels[40:100]
        self.visible = self.parcels[:40] + self.parcels[100:]
        self.planned = []  # responses for the next requests
        self.breach = None  # the point and message for a request that goes against the docs

    def handle(self, request, original):
        self.breach = self.breach or self._breach_in(request)
        if self.breach:
            return json_reply({"message": "Bad request"}, 400)
        if self.planned:
            return self.planned.pop(0)
        search = request.json
        if search["status"] != self.status:
            return json_reply({"ok": False, "problem": {"code": self.code, "text": self.text}})
        page, size = search.get("page", 1), search.get("per_page", 10)
        found = [parcel for parcel in self.parcels[(page - 1) * size : page * size] if parcel not in self.hidden]
        return json_reply({"ok": True, "parcels": found, "last_page": math.ceil(len(self.parcels) / size)})

    def _breach_in(self, request):
        search = request.json
        if "authorization" in request.headers:
            return (
                "authenticates with X-Depot-Key",
                "You sent an `Authorization` header. This API wants only `X-Depot-Key`.",
            )
        if request.headers.get("x-depot-key") != self.key:
            return (
                "authenticates with X-Depot-Key",
                "`X-Depot-Key` should hold the connection's password, and nothing else.",
            )
        if (request.method, request.path) != ("POST", PATH):
            return "sends a search", f"You sent `{request.method} {request.path}`. A search is `POST {PATH}`."
        if not isinstance(search, dict) or "status" not in search:
            return "sends a search", "The search had no JSON body with a `status`. Send its fields with `json=`."
        if search.get("page", 1) not in range(1, 1000):
            return "sends a search", f"You asked for page `{search['page']!r}`. Pages are numbers, from 1."
        if search.get("per_page", 10) not in range(1, MOST + 1):
            return "sends a search", f"`per_page` was `{search['per_page']!r}`. It is a number, {MOST} at most."
        return None


def check(t, DepotHook):
    expect.subclass(t, DepotHook, "DepotHook", JsonApiHook)
    depot = Depot(t)
    t.intercept("weather", depot.handle)
    hook = DepotHook(t.connection(t.word(), host=t.url("weather"), password=depot.key))

    def search(status):
        outcome = t.attempt(lambda: list(hook.iter_parcels(status) or ()))
        if depot.breach:
            t.fail(*depot.breach)
        return outcome

    parcels, error = search(depot.status)
    if error:
        raise error
    message = (
        f"You yielded {len(parcels)} things, and should yield {len(depot.visible)} parcels one by one, in order. "
        "A short or empty page is not the end: only `last_page` says where that is."
    )
    t.expect(parcels == depot.visible, "yields every parcel", message)
    message = f"You sent {len(t.wire)} requests, and 4 would do. Ask for the largest pages, and none past the last."
    t.expect(len(t.wire) == 4, "sends as few requests as possible", message)

    for status, headers in ((429, {"Retry-After": "2"}), (503, {})):
        depot.planned = [json_reply({"message": "Try later"}, status, headers)]
        parcels, error = search(depot.status)
        if isinstance(error, KeyError):
            message = f"The body of a {status} raised `KeyError: {error}`. Not every error has a `problem`, or an `ok`."
            t.fail("retries a transient error", message)
        message = f"One {status} ended the search. It only reads, so tell `self.request` that it is `safe`."
        t.expect(parcels == depot.visible, "retries a transient error", message)

    _, error = search(t.word())
    outcome = f"`{type(error).__name__}`" if error else "nothing"
    message = f"A 200 had `ok: false`, and you raised {outcome}. Return a `Complaint`, and the hook raises `ApiError`."
    t.expect(isinstance(error, ApiError), "raises ApiError when ok is false", message)
    message = (
        f"The problem's text was `{depot.text}` and its code `{depot.code}`. "
        f"Your error's `message` is `{error.message}` and its `code` is `{error.code}`."
    )
    t.expect((error.message, error.code) == (depot.text, depot.code), "keeps the problem's text and code", message)
