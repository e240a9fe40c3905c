from .._hooks import token_connection

NAME = "StationHook"


def check(t, StationHook):
    hook = StationHook(token_connection(t))
    for station in (t.station(), t.station()):
        got = hook.station(station["id"])
        paths = [sent.request.path for sent in t.wire]
        wanted = f"/v1/stations/{station['id']}"
        asked = f"asked for `{paths[-1]}`" if paths else "sent no request"
        t.expect(wanted in paths, "asks for the station", f"Your method {asked}. It should ask for `{wanted}`.")
        t.expect(got == station, "returns the station", f"Your method returned `{got!r:.80}`, not `{station}`.")
