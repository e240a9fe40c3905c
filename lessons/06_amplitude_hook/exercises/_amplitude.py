"""What the hook exercises share."""

from hooklab.checking import expect
from hooklab.practice.faults import Refusal
from hooklab_harness.messages import Reply


def refusal(t, status, message):
    return t.amplitude.refuse(Refusal(status, message))


def web_page(status):
    return Reply(status, {"Content-Type": "text/html"}, b"<html><body>Something went wrong</body></html>")


def conn_id(t):
    """The id of this scenario's connection, which no answer can know."""
    return f"project_{t.amplitude.digest('connection')[:7]}"


def new_hook(t, Hook):
    """Begin a scenario, and return a hook on its connection."""
    expect.http_hook(t, Hook, getattr(Hook, "__name__", "Your hook"))
    t.fresh()
    base_url = {"schema": "https", "host": t.host("amplitude")}
    t.connection("amplitude", **base_url, login=t.word(), password=t.word())  # another project's keys
    t.connection(conn_id(t), **base_url, login=t.amplitude.api_key, password=t.amplitude.secret_key)
    return Hook(http_conn_id=conn_id(t))


def call(t, function):
    """`t.attempt`, which also stops the check when the requests ignored the hook's connection."""
    t.wire.clear()
    got, error = t.attempt(function)
    expect.its_connection(t, conn_id(t), "amplitude")
    return got, error


def always(t, reply, when=lambda request: True):
    """Give this reply to every request that `when` picks, however often it is sent."""
    t.intercept("amplitude", lambda request, original: reply if when(request) else original(request))
