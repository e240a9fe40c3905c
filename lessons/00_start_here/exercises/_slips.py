"""What this lesson's checks share: naming the slips of a first hook call."""


def call(t, function, argument):
    """Call an answer, and explain an exception that a newcomer could not read."""
    t.wire.clear()
    got, error = t.attempt(lambda: function(argument))
    if got is None and t.wire and t.wire[-1].request.path == "/v1/stations":
        t.expect(
            not t.wire[-1].reply.json.get("next_cursor"),
            "finds any station",
            "Your code read only the first page of the list of stations. Ask about each station by its id.",
        )
    if error is None:
        return got
    t.expect(
        "'Response' object" not in str(error),
        "reads the response",
        "Your code used the response as if it were a dict. Call `.json()` on it first.",
    )
    t.expect(
        "http_default" not in str(error),
        "names the connection",
        'Your hook was not given the name of its connection, which comes second: `HttpHook("GET", "weather")`.',
    )
    if t.wire:
        request, reply = t.wire[-1].request, t.wire[-1].reply
        t.expect(
            "%7B" not in request.url,
            "uses the argument",
            "Your request held the braces themselves, not the station's id. Put an `f` before the string.",
        )
        t.expect(
            request.method != "POST",
            "reads with GET",
            'Your hook sent POST, its default, and the service refused it. Write `HttpHook("GET", "weather")`.',
        )
        if isinstance(error, KeyError) and reply.status == 200 and error.args[0] not in reply.json:
            t.fail(
                "reads the response",
                f"Your code looked for the key `{error}`. The response from `{request.path}` has only "
                f"`{list(reply.json)}`.",
            )
    raise error
