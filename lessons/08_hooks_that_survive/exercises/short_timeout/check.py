from hooklab.checking import expect

NAME = "all_alerts"

SLOWEST = 5


def check(t, all_alerts):
    alert = t.weather.alerts["1"] = {"id": 1, "station": t.station()["id"], "below_c": 0}
    got = all_alerts()
    t.expect(got == [alert], "returns the alerts", f"`all_alerts()` returned `{got!r:.80}`, not the list of alerts.")
    expect.timeouts(t, "Keep the timeout, and make it longer.")
    for seconds in t.read_timeouts:
        t.expect(
            seconds > SLOWEST,
            "waits long enough",
            f"The timeout is {seconds:g} s, and a healthy response can take {SLOWEST} s. Allow several times that.",
        )
