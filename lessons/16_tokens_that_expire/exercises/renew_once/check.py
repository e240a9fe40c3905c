import requests

from hooklab.checking import expect

from .. import _tokens

NAME = "InvoiceHook"
KEEP_THE_SECOND = "Keep the second response, with `response = self._send(...)`, and check and return that one."


def check(t, InvoiceHook):
    expect.http_hook(t, InvoiceHook, "InvoiceHook")
    hook = InvoiceHook(connect(t, f"billing_{t.word()}", f"https://{t.host('billing')}"))
    expect.nothing_at_parse_time(t, "Your constructor", "Get the token when `send` needs it.")
    expiries(t, hook)
    expect.its_connection(t, hook.http_conn_id, "billing")
    expect.timeouts(t, "Send it through `_send`.")

    for scenario in (other_errors, token_errors, new_secret, wrong_secret):
        t.fresh()
        scenario(t, InvoiceHook(connect(t, f"billing_{t.word()}", t.url("billing"))))
        expect.timeouts(t, "Send it through `_send`.")


def connect(t, conn_id, base_url):
    return t.connection(conn_id, host=base_url, login=t.billing.client_id, password=t.billing.client_secret)


def read(t, hook):
    """Ask for one invoice. Returns the error, if any, and how many token requests and other requests it took."""
    before = len(t.wire)
    response, error = t.attempt(lambda: hook.send("GET", "v1/invoices", params={"limit": 1}))
    paths = [sent.request.path for sent in t.wire[before:]]
    if not error:
        t.expect(
            isinstance(response, requests.Response), "returns a Response object", "`send` should return the response."
        )
    tokens = paths.count(_tokens.TOKEN_PATH)
    return error, (tokens, len(paths) - tokens)


def said(counts):
    return f"Token requests: {counts[0]}. Other requests: {counts[1]}."


def explain_second_attempt(t):
    """`send` got a new token and sent again, and still raised."""
    if t.wire[-1].reply.status == 401:
        message = "You got a new token, but sent the old one again. Make a new `BearerAuth` after `sign_in`."
        t.fail("sends the new token", message)
    if t.wire[-1].request.path != _tokens.TOKEN_PATH and t.wire[-1].reply.status == 200:
        message = "Your second attempt succeeded, but `send` raised for the first one's 401."
        t.fail("uses the second attempt's result", f"{message} {KEEP_THE_SECOND}")


def expiries(t, hook):
    t.billing.expire_tokens(after=2)
    for which, wanted in (("first", (1, 1)), ("second", (0, 1))):
        error, counts = read(t, hook)
        if error:
            raise error
        advice = "Get a token before the first call, and keep it."
        message = f"The {which} call found no expired token. {said(counts)} {advice}"
        t.expect(counts == wanted, "reuses the token", message)
    _tokens.expect_masked(t, t.billing.issued[-1], "The first token")

    error, counts = read(t, hook)
    if isinstance(error, requests.HTTPError) and counts == (1, 2):
        explain_second_attempt(t)
    advice = "Get a new token, and send once more."
    message = f"The token expired, and `send` {_tokens.outcome(error)}. {said(counts)} {advice}"
    t.expect(not error and counts == (1, 2), "renews after a 401", message)
    _tokens.expect_masked(t, t.billing.issued[-1], "A renewed token")

    t.billing.expire_tokens()
    key = t.word()
    response, error = t.attempt(lambda: hook.send("POST", "v1/exports", headers={"Idempotency-Key": key}, json={}))
    message = "A later token expired before a POST, which did not get through. Every call gets its own second attempt."
    t.expect(not error and t.billing.exports, "renews after a 401", message)
    for sent in t.wire:
        is_whole = sent.request.headers.get("idempotency-key") == key and sent.request.json == {}
        message = "A request lost its headers or its body. Pass `**options` on both times."
        t.expect(is_whole or sent.request.path != "/v1/exports", "repeats the same request", message)
    message = f"Your second attempt succeeded, but `send` returned something else. {KEEP_THE_SECOND}"
    t.expect(getattr(response, "status_code", None) == 202, "uses the second attempt's result", message)


def other_errors(t, hook):
    read(t, hook)
    for status, wanted in ((403, (0, 1)), (503, (0, 1)), (401, (1, 2))):
        t.billing.fail_next(status, times=6, only="/v1/")
        error, counts = read(t, hook)
        t.billing.recover()
        advice = "If a new token is refused too, stop." if status == 401 else "Only a 401 needs a new token."
        t.expect(
            counts == wanted, "asks for no needless token", f"The API kept returning {status}. {said(counts)} {advice}"
        )
        message = f"The API kept returning {status}, and `send` {_tokens.outcome(error)}. Raise `HTTPError`."
        t.expect(isinstance(error, requests.HTTPError), "raises HTTPError on other errors", message)

    read(t, hook)  # a hook may have dropped the token that was refused
    t.billing.expire_tokens()
    t.billing.fail_next(500, after=1, only="/v1/")
    error, _ = read(t, hook)
    message = f"The second attempt after a 401 got a 500, and `send` {_tokens.outcome(error)}. Raise `HTTPError`."
    t.expect(isinstance(error, requests.HTTPError), "raises HTTPError on other errors", message)


def token_errors(t, hook):
    for status in (503, 400, 403):
        t.billing.fail_next(status, only=_tokens.TOKEN_PATH)
        error, counts = read(t, hook)
        occasion = f"The token endpoint returned {status}"
        t.expect(
            counts == (1, 0), "does not retry the token request", f"{occasion}. {said(counts)} Raise, with no retry."
        )
        message = f"{occasion}, and you {_tokens.outcome(error)}. Only a 401 blames the secret: raise `HTTPError`."
        t.expect(isinstance(error, requests.HTTPError), "raises HTTPError on other errors", message)


def new_secret(t, hook):
    read(t, hook)
    t.billing.rotate_secret()
    connect(t, hook.http_conn_id, t.url("billing"))
    t.billing.expire_tokens()
    error, _ = read(t, hook)
    message = "The secret was replaced, in the connection too, and you sent the old one. Read it in each `sign_in`."
    t.expect(not error, "reads the connection again", message)


def wrong_secret(t, hook):
    read(t, hook)
    old_secret = t.billing.client_secret
    t.billing.rotate_secret()
    t.billing.expire_tokens()
    error, counts = read(t, hook)
    message = f"The secret was wrong. {said(counts)} Stop at the first refusal of the secret."
    t.expect(counts == (1, 1), "stops on a wrong secret", message)
    message = f"The secret was wrong, and `send` {_tokens.outcome(error)}. Raise `WrongSecret`."
    t.expect(any(kind.__name__ == "WrongSecret" for kind in type(error).__mro__), "raises WrongSecret", message)
    message = "Your `WrongSecret` does not say which connection to fix. Put `self.http_conn_id` in its message."
    t.expect(hook.http_conn_id in str(error), "names the connection", message)
    message = "Your `WrongSecret` holds the secret itself. Error messages are copied into alerts and tickets."
    t.expect(old_secret not in str(error), "hides the secret", message)
