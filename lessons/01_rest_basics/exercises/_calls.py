"""What this lesson's checks share: calling an answer with a base URL and a token, and judging how it meets errors."""

from hooklab.checking import brief

# (status, whether the body is a web page): the ends of each range, and codes that an answer might excuse.
ERRORS = ((400, False), (403, False), (404, False), (409, False), (429, False), (500, False), (503, True))


def attempt(t, function, *arguments):
    """Call an answer, and name any trouble with its base URL or credentials. Returns (result, exception)."""
    t.wire.clear()
    got, error = t.attempt(lambda: function(t.url("weather"), t.weather.token, *arguments))
    if error and not t.wire:
        return got, error
    t.expect(
        t.wire,
        "asks the service",
        f"Your function returned `{brief(got)}` and sent no request. It has to call the service each time.",
    )
    t.expect(
        all(sent.request.url.startswith("http:") for sent in t.wire),
        "uses base_url",
        "Your request went to the lesson's base URL. Build the URL from the `base_url` argument.",
    )
    if all(sent.reply.status == 401 for sent in t.wire):
        scheme = t.wire[-1].request.headers.get("authorization", "").partition(" ")[0]
        seen = {
            "": "had no `Authorization` header",
            "Basic": "used `Basic`, which is for a user name and password",
            "Bearer": "had another token, perhaps the one in the lesson's `session`",
        }.get(scheme.title(), "did not start its `Authorization` header with `Bearer` and a space")
        t.fail("sends the token", f"Your request {seen}, and got 401. Send `Bearer`, then the `token` argument.")
    if any(sent.reply.status < 400 for sent in t.wire):
        t.tick("sends the token")
    return got, error


def call(t, function, *arguments):
    got, error = attempt(t, function, *arguments)
    if error:
        raise error
    return got


def none_refused(t):
    """Explain a wrong outcome by a refusal that the answer ignored, if there was one."""
    for sent in t.wire:
        if sent.reply.status >= 400:
            t.fail(
                "sends what the API takes",
                f"`{sent.request.method} {sent.request.path}` got {sent.outcome}, and your function carried on. "
                f"The service said: `{sent.reply.json['error']}`",
            )


def must_raise(t, function, *arguments, advice="An error status must raise."):
    """Call an answer while a fault is planned."""
    t.wire.clear()
    got, error = t.attempt(lambda: function(t.url("weather"), t.weather.token, *arguments))
    if error is None:
        sent = next((sent for sent in t.wire if sent.reply.status >= 400), None)
        seen = f"`{sent.request.method} {sent.request.path}` got {sent.outcome}" if sent else "The service was failing"
        t.fail("raises on an error status", f"{seen}, and your function returned `{brief(got)}`. {advice}")
