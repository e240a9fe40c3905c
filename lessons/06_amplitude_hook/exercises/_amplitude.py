"""What the two hook exercises share."""

from hooklab.checking import expect
from hooklab.practice.messages import Reply, json_reply


def refusal(status, message):
    return json_reply({"success": False, "errors": [{"message": message}]}, status)


def web_page(status):
    return Reply(status, {"Content-Type": "text/html"}, b"<html><body>Something went wrong</body></html>")


BAD_KEYS = json_reply(
    {"error": {"http_code": 403, "type": "unspecified", "metadata": {"details": "Invalid API Key"}}}, 403
)


def new_hook(t, Hook):
    """Begin a scenario, and return a hook whose connection id no answer can know."""
    expect.http_hook(t, Hook, getattr(Hook, "__name__", "Your hook"))
    t.fresh()
    address = {"schema": "https", "host": t.host("amplitude")}
    t.connection("amplitude", **address, login=t.word(), password=t.word())  # another project's keys
    conn_id = t.connection(f"project_{t.word()}", **address, login=t.amplitude.api_key, password=t.amplitude.secret_key)
    return Hook(http_conn_id=conn_id)


def call(t, function):
    """`t.attempt`, which also stops the check when the requests ignored the hook's connection."""
    t.wire.clear()
    got, error = t.attempt(function)
    if t.lookups and not any(id.startswith("project_") for id in t.lookups):
        t.fail(
            "uses its connection", f"Your hook looked up `{t.lookups[0]}`, not the `http_conn_id` that it was given."
        )
    for exchange in t.wire:
        t.expect(
            exchange.request.host == t.host("amplitude"),
            "uses its connection",
            f"A request went to `{exchange.request.host}`, and the connection's host is `{t.host('amplitude')}`.",
        )
    return got, error


def always(t, reply, when=lambda request: True):
    """Give this reply to every request that `when` picks, however often it is sent."""
    usual = t.amplitude.respond
    t.amplitude.respond = lambda request: reply if when(request) else usual(request)
