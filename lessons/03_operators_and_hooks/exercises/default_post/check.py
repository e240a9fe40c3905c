NAME = "country_of"


def check(t, country_of):
    station = t.station()
    station["country"] = t.word().upper()
    got, error = t.attempt(lambda: country_of(station["id"]))
    for sent in t.wire:
        message = (
            f"The hook sent {sent.request.method}, and reading a station takes GET. Set `method` in `HttpHook(...)`."
        )
        t.expect(sent.request.method == "GET", "sends a GET", message)
    if error:
        raise error
    wanted = station["country"]
    t.expect(
        got == wanted, "returns the country", f"You returned `{got!r:.80}`. That station's country is `{wanted!r}`."
    )
