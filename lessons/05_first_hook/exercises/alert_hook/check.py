from airflow.providers.http.hooks.http import HttpHook

from hooklab.checking import expect

from .._hooks import expect_bearer, expect_timeouts, quietly, token_connection

NAME = "AlertHook"


def make(t, AlertHook, **fields):
    """In a new scenario: a hook, its connection's id, the id of one of two alerts, and the connection's contact."""
    t.fresh()
    for id in t.random.sample(range(40400, 40500), 2):  # a 404 in the URL is not a 404 in the status
        t.weather.alerts[str(id)] = {"id": id, "station": "OSL", "below_c": -3, "note": t.word(), "notify": {}}
    contact = f"{t.word()}@parcels.test"
    conn_id = token_connection(t, extra={"contact": contact, t.word(): t.word()}, **fields)
    return quietly(t, lambda: AlertHook(http_conn_id=conn_id)), conn_id, id, contact


def call(t, hook, conn_id, method, id, has_login):
    """Call a method, and judge how its requests were sent."""
    t.wire.clear()
    got, error = t.attempt(lambda: getattr(hook, method)(id))
    expect.its_connection(t, conn_id, "weather")
    extra = HttpHook.get_connection(conn_id).extra_dejson
    for sent in t.wire:
        for key in extra:
            t.expect(
                key not in sent.request.headers,
                "keeps settings off the wire",
                f"`{method}` sent the extra's `{key}` as a header. Remove every key of the extra from the headers.",
            )
        t.expect(
            sent.request.method != "PUT",
            "keeps the other fields",
            f"`{method}` sent a PUT, which replaces the whole alert. PATCH changes only the fields that you send.",
        )
    expect_bearer(t, has_login)
    expect_timeouts(t)
    if isinstance(error, ValueError) and t.wire and t.wire[-1].reply.status == 204:
        t.fail("allows an empty body", f"`{method}` got 204, which has no body, and then raised. Do not parse it.")
    return got, error


def check(t, AlertHook):
    expect.http_hook(t, AlertHook, "AlertHook")
    hook, conn_id, id, contact = make(t, AlertHook, login=t.word())  # the errors below use no login
    before = dict(t.weather.alerts[str(id)])
    others = {key: dict(alert) for key, alert in t.weather.alerts.items() if key != str(id)}
    claimed = before | {"notify": {"email": contact}}
    for method, returns, leaves in (
        ("get_alert", before, before),
        ("claim_alert", claimed, claimed),
        ("get_alert", claimed, claimed),
        ("delete_alert", None, None),
    ):
        got, error = call(t, hook, conn_id, method, id, True)
        if error:
            raise error
        now = t.weather.alerts.get(str(id))
        t.expect(
            t.weather.alerts == others | ({str(id): leaves} if leaves else {}),
            "leaves the right alerts",
            f"After `{method}({id})`, the service holds `{now}` under that id. It should hold "
            f"{f'`{leaves}`' if leaves else 'nothing'} there, and its other alerts as they were.",
        )
        t.expect(got == returns, "returns the alert", f"`{method}({id})` returned `{got!r:.150}`, not `{returns}`.")
    for method in ("get_alert", "delete_alert"):
        got, error = call(t, hook, conn_id, method, id, True)
        did = f"raised `{type(error).__name__}`" if error else f"returned `{got!r:.80}`"
        t.expect(
            got is None and not error,
            "allows a missing alert",
            f"For an alert that is gone, `{method}` {did}. It should return `None` when the response's "
            "`status_code` is 404. (Test that number: the response itself counts as false in an `if`.)",
        )
    got, error = call(t, hook, conn_id, "claim_alert", id, True)
    t.expect(
        error,
        "reports a failed claim",
        f"`claim_alert` got 404 and returned `{got!r:.80}`. Nobody will be notified, so it should raise.",
    )

    hook, conn_id, id, _ = make(t, AlertHook)
    for status in (401, 400, 403, 410, 503):
        t.weather.recover()
        t.weather.fail_next(status, times=None)
        for method in ("get_alert", "claim_alert", "delete_alert"):
            got, error = call(t, hook, conn_id, method, id, False)
            t.expect(
                error,
                "raises on an error",
                f"The API answered {status}, and `{method}` returned `{got!r:.80}`. Only a 404 means that there is "
                "no such alert; this should raise.",
            )
