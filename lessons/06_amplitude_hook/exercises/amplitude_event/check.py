from urllib.parse import unquote

from hooklab.checking import brief
from hooklab_harness.messages import Reply, json_reply

from .._amplitude import always, call, new_hook, refusal, web_page

NAME = "AmplitudeHook"

NAMES = ("Two Words", "A&B #2? a+b 100%", "50%25 off %41")
ONLY = "Only `400` with `Not found` means missing, so raise."
FLAG = "Check `success` as well as the status code, and raise."


def errors(t):
    """What the API says, the reply, and advice."""
    return [
        ("`400` with `Invalid request`", refusal(t, 400, "Invalid request"), ONLY),
        ("`404` with `Not found`", refusal(t, 404, "Not found"), ONLY),
        ("`403` for bad keys", refusal(t, 403, "Invalid API Key"), "It should raise."),
        ("`429`", refusal(t, 429, "Too many requests"), "It should raise."),
        ("`500` with `Not found`", refusal(t, 500, "Not found"), ONLY),
        ("`502` with a web page", web_page(502), "It should raise."),
        ("`400` with a web page", web_page(400), "It should raise."),
        ('`200` with `"success": false` and `Not found`', refusal(t, 200, "Not found"), FLAG),
        ('`200` with only `{"success": false}`', json_reply({"success": False}), FLAG),
        ("a closed connection", Reply(503, dropped=True), "It should raise."),
    ]


def creates(t, hook, name):
    description, before = f"{t.word()} & co: 1+1=2, 50%25? Blå. ", list(t.amplitude.items)
    _, error = call(t, lambda: hook.create_event_type(name, description))
    asked = f"`create_event_type({name!r}, ...)`"
    if any(sent.request.method == "POST" and sent.request.json for sent in t.wire):
        t.fail("sends a form", f"{asked} sent JSON, and Amplitude takes a form. Pass the fields as `data=`.")
    if error:
        raise error
    made = [item for item in t.amplitude.items if item not in before]
    methods = " and ".join(f"a `{method}`" for method in sorted({e.request.method for e in t.wire})) or "no request"
    t.expect(made, "creates the event type", f"{asked} sent {methods}, and created nothing. Send a `POST`.")
    got = [(item.kind, item.name, item.fields["description"]) for item in made]
    t.expect(
        got == [("event", name, description)],
        "creates the event type",
        f"{asked} should create that name with the description `{description}`, and created `{got[-1][1]}` with "
        f"`{got[-1][2]}`. Pass both untouched in a dict: `requests` encodes a form itself.",
    )
    return made[0]


def finds(t, hook, item):
    got, error = call(t, lambda: hook.get_event_type(item.name))
    if got == item.shown():
        t.tick("returns the data")
        return
    asked = f"`get_event_type({item.name!r})`"
    if not error and not t.wire:
        t.fail("asks the API", f"{asked} returned `{brief(got)}` and sent no request. Ask the API each time.")
    if t.wire:
        request = t.wire[-1].request
        if request.method != "GET":
            t.fail("reads with GET", f"{asked} sent a `{request.method}`. Send a `GET`.")
        _, by_name, arrived = request.path.partition("/taxonomy/event/")
        if by_name and unquote(arrived) != item.name:
            t.fail(
                "encodes the name",
                f'{asked} asked for the name `{unquote(arrived)}`. Encode it once, with `quote(name, safe="")`.',
            )
        if item.hidden and not (error or by_name):
            t.fail(
                "asks by name",
                f"{asked} missed a hidden event type, which the list leaves out. Ask for it by name.",
            )
    if error:
        raise error
    t.expect(
        got is not None,
        "returns the data",
        f"{asked} returned `None` for an event type that exists, with the description `{item.fields['description']}`. "
        "Return the object under `data`.",
    )
    t.fail("returns the data", f"{asked} returned `{brief(got)}`. Return the object under `data`, and nothing else.")


def check(t, AmplitudeHook):
    hook = new_hook(t, AmplitudeHook)
    for name in NAMES:  # one hook reads and writes in turn
        finds(t, hook, t.amplitude.add("event", t.word() + name, description=t.word()))
        made = creates(t, hook, name + t.word())
    finds(t, hook, made)
    made.own["description"] = t.word()  # somebody edits it between two reads
    finds(t, hook, made)
    finds(t, hook, t.amplitude.add("event", t.word(), description="Not found"))
    finds(t, hook, t.amplitude.add("event", t.word(), ingested=True, is_hidden_from_dropdowns=True))

    hook, name = new_hook(t, AmplitudeHook), f"{t.word()} #1"
    got, error = call(t, lambda: hook.get_event_type(name))
    did = f"raised `{brief(error)}`" if error else f"returned `{brief(got)}`"
    t.expect(
        got is None and not error,
        "returns None for a missing event type",
        f"The API responded with `400` with `Not found`, and `get_event_type` {did}. It should return `None`.",
    )
    finds(t, hook, made := creates(t, hook, name))
    _, error = call(t, lambda: hook.create_event_type(name, made.fields["description"]))
    t.expect(
        error,
        "raises when a create fails",
        "Creating the same event type again did not raise. A duplicate is an error.",
    )

    for said, reply, advice in errors(t):
        hook = new_hook(t, AmplitudeHook)
        always(t, reply)
        got, error = call(t, lambda hook=hook: hook.get_event_type(t.word()))
        t.expect(
            error,
            "raises on a read's other errors",
            f"The API responded with {said}, and `get_event_type` returned `{brief(got)}`. {advice}",
        )
    for said, reply, advice in [("`400` with `Not found`", refusal(t, 400, "Not found"), ""), *errors(t)]:
        hook = new_hook(t, AmplitudeHook)
        always(t, reply, lambda request: request.method != "GET")
        _, error = call(t, lambda hook=hook: hook.create_event_type(t.word(), t.word()))
        t.expect(
            error,
            "raises when a create fails",
            f"The API responded with {said}, and `create_event_type` did not raise. "
            + (FLAG if advice == FLAG else "Nothing was created, so the caller must be told."),
        )
