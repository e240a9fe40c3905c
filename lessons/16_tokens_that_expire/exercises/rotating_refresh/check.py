import requests

from hooklab_harness.messages import json_reply

from .. import _tokens

NAME = "refresh"


class Store:
    """Where the refresh token lives. It starts with a good one."""

    def __init__(self, t):
        self.t, self.token, self.is_down = t, t.billing.grant_refresh_token(), False

    def load(self):
        return self.token

    def save(self, token):
        if self.is_down:
            raise OSError("The store is down.")
        self.token = token

    def exchange(self, refresh):
        t, stored, before = self.t, self.token, len(self.t.wire)
        token, error = t.attempt(lambda: refresh(lambda form: _tokens.ask(t, form), self.load, self.save))
        forms = [sent.request.form for sent in t.wire[before:]]
        if error and not forms:
            raise error
        t.expect(len(forms) == 1, "sends one request", f"One call sent {len(forms)} requests. Send exactly one.")
        t.expect(
            (forms[0].get("grant_type"), forms[0].get("refresh_token")) == ("refresh_token", stored),
            "sends the stored token",
            "The form needs `grant_type` set to `refresh_token`, and what `load()` gives now as its `refresh_token`. "
            "Another task may have replaced it since your last call.",
        )
        return token, error


def check(t, refresh):
    for scenario in (rotates, does_not_rotate, failed_save, refusals):
        t.fresh()
        scenario(t, refresh, Store(t))


def rotates(t, refresh, store):
    for _ in range(2):
        token, error = store.exchange(refresh)
        if error:
            raise error
        t.expect([token] == t.billing.issued[-1:], "returns the token", "Return the response's `access_token`.")
        message = "The store does not hold the response's `refresh_token`, so the next run could not authenticate."
        t.expect(store.token == t.billing.refresh_tokens[-1], "saves the next token", message)
        _tokens.expect_masked(t, token, "The access token")
        _tokens.expect_masked(t, store.token, "The new refresh token")
        store.token = t.billing.grant_refresh_token()  # as after another task's exchange


def does_not_rotate(t, refresh, store):
    def without_the_next(request, original):
        return json_reply({name: value for name, value in original(request).json.items() if name != "refresh_token"})

    stored = store.token
    t.intercept("billing", without_the_next)
    token, error = store.exchange(refresh)
    message = f"A response had no `refresh_token`, and you {_tokens.outcome(error)}. Return its access token as usual."
    t.expect([token] == t.billing.issued, "works without rotation", message)
    message = "A response had no `refresh_token`, and you overwrote the stored one, which was still needed."
    t.expect(store.token == stored, "never loses a good refresh token", message)
    _tokens.expect_masked(t, token, "With no rotation, the access token")


def failed_save(t, refresh, store):
    store.is_down = True
    _, error = store.exchange(refresh)
    message = f"`save` failed, and you {_tokens.outcome(error)}. Let its error propagate: the next token has been lost."
    t.expect(isinstance(error, OSError), "reports a failed save", message)
    for token in (t.billing.refresh_tokens[-1], t.billing.issued[-1]):
        _tokens.expect_masked(t, token, "When `save` fails, a new token")


def refusals(t, refresh, store):
    from airflow.sdk.exceptions import AirflowFailException

    def refused(occasion, wanted):
        stored = store.token
        _, error = store.exchange(refresh)
        message = f"{occasion}, and you {_tokens.outcome(error)}. Raise `{wanted.__name__}`."
        t.expect(isinstance(error, wanted), "raises the right error", message)
        t.expect(
            store.token == stored, "never loses a good refresh token", f"{occasion}, and you changed the stored token."
        )

    t.billing.fail_next(503, html=True)
    refused("A gateway returned 503 with an HTML page", requests.HTTPError)
    t.billing.fail_next(400)
    refused("The response was a 400 with another `error`", requests.HTTPError)
    t.billing.fail_next(400, html=True)
    refused("A gateway returned 400 with an HTML page", requests.HTTPError)
    for status in (401, 500):
        reply = json_reply({"error": "invalid_grant"}, status=status)
        with t.intercept("billing", lambda request, original, reply=reply: reply):
            refused(f"The response was `invalid_grant` with a {status}, not a 400", requests.HTTPError)
    t.billing.grant_refresh_token()  # which leaves the stored one used up
    refused("The response was `invalid_grant`", AirflowFailException)
