from .._hooks import expect_bearer, token_connection

NAME = "AccountHook"


def check(t, AccountHook):
    hook = AccountHook(token_connection(t))
    got, error = t.attempt(hook.whoami)
    expect_bearer(t, has_login=False)
    if error:
        raise error
    t.expect(t.wire, "asks the service", "`whoami()` sent no request. It should send `GET /v1/me`.")
    wanted = t.weather.me(t.wire[-1].request)
    t.expect(got == wanted, "returns the JSON", f"`whoami()` returned `{got!r:.100}`, not `{wanted}`.")
