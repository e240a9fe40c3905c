"""What this lesson's checks share: naming the slips of a first hook call."""


def call(t, function, argument):
    """Call an answer, and explain an exception that a newcomer could not read."""
    t.wire.clear()
    got, error = t.attempt(lambda: function(argument))
    read_the_list = t.wire and t.wire[-1].request.path == "/v1/stations"
    if got is None and read_the_list and t.wire[-1].reply.json.get("next_cursor"):
        t.fail(
            "finds any station",
            "Your code read only the first page of the list of stations. Ask about each station by its id.",
        )
    if error is None:
        return got
    if "'Response' object" in str(error):
        t.fail("reads the response", "Your code used the response as if it were a dict. Call `.json()` on it first.")
    if "http_default" in str(error):
        t.fail(
            "names the connection",
            'Your hook was not given the name of its connection, which comes second: `HttpHook("GET", "weather")`.',
        )
    if t.wire:
        request, reply = t.wire[-1].request, t.wire[-1].reply
        if "%7B" in request.url:
            t.fail(
                "uses the argument",
                "Your request held the braces themselves, not the station's id. Put an `f` before the string.",
            )
        if request.method == "POST":
            t.fail(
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
