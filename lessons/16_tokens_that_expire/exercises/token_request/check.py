from .. import _tokens

NAME = "get_token"


def check(t, get_token):
    token, error = t.attempt(lambda: get_token("billing"))
    if t.wire:
        is_form = t.wire[-1].request.media_type == "application/x-www-form-urlencoded"
        t.expect(is_form, "sends a form", "The token request had no form body. Send the grant with `data=`.")
    if error:
        raise error
    message = f"`get_token` returned `{token!r:.40}`. Return the response's `access_token`."
    t.expect([token] == t.billing.issued[-1:], "returns the token", message)
    _tokens.expect_masked(t, token, "The token")
