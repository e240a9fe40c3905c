from copy import deepcopy

from hooklab.checking import brief

from .._calls import ERRORS, call, must_raise, none_refused

NAME = "ensure_alert"


def add_alert(t, station, below_c, note=""):
    t.weather.alerts_made += t.random.randint(2, 40)
    id = t.weather.alerts_made
    alert = {"id": id, "station": station, "below_c": below_c, "note": note or t.word(), "notify": {"team": t.word()}}
    t.weather.alerts[str(id)] = alert


def ensure(t, ensure_alert, station, below_c, situation):
    before = deepcopy(t.weather.alerts)
    old = next((alert for alert in before.values() if alert["station"] == station), None)
    got = call(t, ensure_alert, station, below_c)
    for id, alert in before.items():
        if alert is not old and t.weather.alerts.get(id) != alert:
            t.fail(
                "leaves other alerts alone",
                f"You were asked about `{station}`, and changed or removed the alert for `{alert['station']}`. "
                "Compare whole ids, with `==`, and only in an alert's `station`.",
            )
    mine = [alert for alert in t.weather.alerts.values() if alert["station"] == station]
    if len(mine) != 1 or mine[0]["below_c"] != below_c:
        none_refused(t)
    t.expect(
        mine,
        "gives the station exactly one alert",
        f"{situation}, and afterwards this station has none. Create one when nothing in the list matches, also "
        "when the list is empty.",
    )
    t.expect(
        len(mine) == 1,
        "gives the station exactly one alert",
        f"{situation}, and now it has {len(mine)} alerts. Read the list, and create one only if this station has none.",
    )
    (alert,) = mine
    t.expect(
        alert["below_c"] == below_c,
        "sets below_c",
        f"{situation}. Its `below_c` is now `{alert['below_c']}`, and should be `{below_c}`.",
    )
    if old:
        t.expect(
            alert["id"] == old["id"],
            "keeps the id, note and notify",
            "The alert has a new id. Change the existing alert in place.",
        )
        for name in ("note", "notify"):
            t.expect(
                alert[name] == old[name],
                "keeps the id, note and notify",
                f"The alert's `{name}` was `{old[name]!r}`, and is now `{alert[name]!r}`. "
                "Change only `below_c`: `PUT` resets every field that you leave out.",
            )
    t.expect(
        got == alert["id"], "returns the id", f"{situation}. You returned `{brief(got)}`, not the id `{alert['id']}`."
    )


def check(t, ensure_alert):
    cold = t.random.randint(-9, -2) + 0.5
    old, new = t.station()["id"], t.station()["id"]
    ensure(t, ensure_alert, "HEL", cold, "The station had no alert")
    ensure(t, ensure_alert, "HEL", cold, "The station already had the right alert")
    for id in (new, old):  # ids that a loose comparison takes for these two
        for alike in (f"{id}2", id[:-1], f"N{id}", id.lower()):
            add_alert(t, t.station(alike)["id"], cold, note=id)
    for station in (old, "BGO"):
        add_alert(t, station, cold)
    ensure(t, ensure_alert, new, cold - 1, "Only other stations had alerts")
    ensure(t, ensure_alert, "DUB", cold, "Only other stations had alerts")
    for below_c in (0, t.random.randint(1, 5), cold - 2):
        ensure(t, ensure_alert, old, below_c, "The station had an alert at another temperature")

    for station, methods in (("OSL", ["GET"]), ("TOS", ["POST"]), ("OSL", ["PATCH", "PUT"])):
        for status, html in ERRORS:
            t.fresh()
            add_alert(t, "OSL", cold)
            for method in methods:
                t.weather.fail_next(status, html=html, times=None, only=f"{method} /v1/alerts")
            must_raise(t, ensure_alert, station, 2)
