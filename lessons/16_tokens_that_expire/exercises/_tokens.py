"""What this lesson's checks share."""

import requests

from hooklab.sandbox.internals.masking import masked

TOKEN_PATH = "/oauth/token"


def ask(t, form):
    """Send a form to the token endpoint, as the right client."""
    client = t.billing.client_id, t.billing.client_secret
    return requests.post(t.url("billing") + TOKEN_PATH, data=form, auth=client, timeout=10)


def fetch(t):
    response = ask(t, {"grant_type": "client_credentials"})
    response.raise_for_status()
    return response.json()


def expect_masked(t, token, which):
    message = f"{which} would show in a task's log. Give the bare token to `mask_secret` as soon as it arrives."
    t.expect(token not in masked(f"It is {token}."), "masks the token", message)


def outcome(error):
    return f"raised `{type(error).__name__}`" if error else "raised nothing"
