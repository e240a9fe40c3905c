from urllib.parse import unquote

from hooklab.checking import brief

from .._amplitude import always, call, new_hook, refusal

NAME = "UpsertHook"

KIND = "event-property"


def upserts(t, hook, name, outcome, point):
    description = f"{t.word()} & co"
    before = "was missing" if outcome == "created" else "existed"
    got, error = call(t, lambda: hook.upsert_property(name, description))
    for request in (sent.request for sent in t.wire):
        if request.json:
            t.fail("sends a form", "You sent JSON, and Amplitude takes a form. Pass the fields as `data=`.")
        arrived = unquote(request.path.partition(f"{KIND}/")[2])
        if arrived not in ("", name):
            t.fail("encodes the name", f'A path named `{arrived}`, not `{name}`. Use `quote(name, safe="")`, once.')
    if error and t.wire and t.wire[-1].reply.status == 409:
        method = t.wire[-1].request.method
        t.fail(point, f"The property {before}, so your `{method}` got `409`. Let `get_property` choose the branch.")
    if error:
        raise error
    item = t.amplitude.find(KIND, name)
    t.expect(item, point, f"Afterwards, no property is called `{name}`. In a form, send the name as it is.")
    held = item.fields["description"]
    t.expect(
        held == description, point, f"The property {before}. Its description is `{held!r}`, not `{description!r}`."
    )
    t.expect(got == outcome, "says what it did", f"The property {before}. Return `{outcome!r}`, not `{brief(got)}`.")


def check(t, UpsertHook):
    hook, name = new_hook(t, UpsertHook), f"{t.word()} #2 50%25"
    upserts(t, hook, name, "created", "creates a missing property")
    upserts(t, hook, name, "updated", "updates an existing property")
    upserts(t, hook, t.amplitude.add(KIND, t.word()).name, "updated", "updates an existing property")

    for method in ("GET", "POST", "PUT"):
        hook, name, failure = new_hook(t, UpsertHook), t.word(), refusal(t, 500, "Internal error")
        if method == "PUT":
            t.amplitude.add(KIND, name)
        always(t, failure, lambda request, method=method: request.method == method)
        got, error = call(t, lambda hook=hook, name=name: hook.upsert_property(name, t.word()))
        if not error and any(sent.reply is failure for sent in t.wire):
            t.fail("lets errors propagate", f"The `{method}` got `500`, and you returned `{brief(got)}`. Let it raise.")
