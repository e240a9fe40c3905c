import requests

from hooklab.checking import expect

from .. import _tokens

NAME = "InvoiceHook"


def check(t, InvoiceHook):
    expect.http_hook(t, InvoiceHook, "InvoiceHook")
    hook = InvoiceHook(connect(t, f"billing_{t.word()}", f"https://{t.host('billing')}"))
    expect.nothing_at_parse_time(t, "Your constructor", "Sign in when `send` needs a token.")
    expiries(t, hook)
    expect.its_connection(t, hook.http_conn_id, "billing")
    expect.timeouts(t, "Send it through `_send`.")

    for scenario in (other_errors, sign_in_errors, new_secret, wrong_secret):
        t.fresh()
        scenario(t, InvoiceHook(connect(t, f"billing_{t.word()}", t.url("billing"))))
        expect.timeouts(t, "Send it through `_send`.")


def connect(t, conn_id, address):
    return t.connection(conn_id, host=address, login=t.billing.client_id, password=t.billing.client_secret)


def read(t, hook):
    """Ask for one invoice. Returns the error, if any, and how many token requests and other requests it took."""
    before = len(t.wire)
    response, error = t.attempt(lambda: hook.send("GET", "v1/invoices", params={"limit": 1}))
    paths = [sent.request.path for sent in t.wire[before:]]
    if not error:
        t.expect(isinstance(response, requests.Response), "returns the response", "`send` should return the response.")
    tokens = paths.count(_tokens.TOKEN_PATH)
    return error, (tokens, len(paths) - tokens)


def said(counts):
    return f"Token requests: {counts[0]}. Other requests: {counts[1]}."


def expiries(t, hook):
    t.billing.expire_tokens(after=2)
    for which, wanted in (("first", (1, 1)), ("second", (0, 1))):
        error, counts = read(t, hook)
        if error:
            raise error
        message = (
            f"The {which} call, with nothing expired. {said(counts)} Sign in before the first, and keep the token."
        )
        t.expect(counts == wanted, "keeps the token", message)
    _tokens.expect_masked(t, t.billing.issued[-1], "The first token")

    error, counts = read(t, hook)
    message = f"The token expired, and `send` {_tokens.outcome(error)}. {said(counts)} Sign in, and send once more."
    t.expect(not error and counts == (1, 2), "renews on a 401", message)
    _tokens.expect_masked(t, t.billing.issued[-1], "A renewed token")

    t.billing.expire_tokens()
    key = t.word()
    response, error = t.attempt(lambda: hook.send("POST", "v1/exports", headers={"Idempotency-Key": key}, json={}))
    message = "A later token expired under a POST, which did not get through. Every call gets its own second chance."
    t.expect(not error and t.billing.exports, "renews on a 401", message)
    for sent in t.wire:
        is_whole = sent.request.headers.get("idempotency-key") == key and sent.request.json == {}
        message = "A request lost its headers or its body. Pass `**options` on both times."
        t.expect(is_whole or sent.request.path != "/v1/exports", "sends the same request", message)
    message = "After renewing, `send` returned something other than the second response."
    t.expect(getattr(response, "status_code", None) == 202, "returns the response", message)


def other_errors(t, hook):
    read(t, hook)
    for status, wanted in ((403, (0, 1)), (503, (0, 1)), (401, (1, 2))):
        t.billing.fail_next(status, times=6, only="/v1/")
        error, counts = read(t, hook)
        t.billing.recover()
        advice = "If a new token is refused too, stop." if status == 401 else "Only a 401 asks for a new token."
        t.expect(counts == wanted, "renews only once", f"The API kept answering {status}. {said(counts)} {advice}")
        message = f"The API kept answering {status}, and `send` {_tokens.outcome(error)}. Raise `HTTPError`."
        t.expect(isinstance(error, requests.HTTPError), "raises other errors", message)

    read(t, hook)  # a hook may have dropped the token that was refused
    t.billing.expire_tokens()
    t.billing.fail_next(500, after=1, only="/v1/")
    error, _ = read(t, hook)
    message = f"The second try after a 401 got a 500, and `send` {_tokens.outcome(error)}. Raise `HTTPError`."
    t.expect(isinstance(error, requests.HTTPError), "raises other errors", message)


def sign_in_errors(t, hook):
    for status in (503, 400, 403):
        t.billing.fail_next(status, only=_tokens.TOKEN_PATH)
        error, counts = read(t, hook)
        occasion = f"The token endpoint answered {status}"
        t.expect(counts == (1, 0), "stops on a failed sign-in", f"{occasion}. {said(counts)} Raise, with no retry.")
        message = f"{occasion}, and you {_tokens.outcome(error)}. Only a 401 blames the secret: raise `HTTPError`."
        t.expect(isinstance(error, requests.HTTPError), "raises other errors", message)


def new_secret(t, hook):
    read(t, hook)
    t.billing.rotate_secret()
    connect(t, hook.http_conn_id, t.url("billing"))
    t.billing.expire_tokens()
    error, _ = read(t, hook)
    message = "The secret was replaced, in the connection too, and you sent the old one. Read it at each sign-in."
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
    t.expect(type(error).__name__ == "WrongSecret", "stops on a wrong secret", message)
    message = "Your `WrongSecret` does not say which connection to mend. Put `self.http_conn_id` in its message."
    t.expect(hook.http_conn_id in str(error), "names the connection", message)
    message = "Your `WrongSecret` holds the secret itself. An error's text travels further than a log."
    t.expect(old_secret not in str(error), "keeps the secret", message)
