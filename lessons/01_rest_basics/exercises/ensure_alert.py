from copy import deepcopy

from hooklab.checking import Exercise, Right, Wrong, brief

from ._calls import call, must_raise, none_refused


def add_alert(t, station, below_c):
    t.weather.alerts_made += t.random.randint(2, 40)
    id = t.weather.alerts_made
    alert = {"id": id, "station": station, "below_c": below_c, "note": t.word(), "notify": {"team": t.word()}}
    t.weather.alerts[str(id)] = alert


def ensure(t, ensure_alert, station, below_c, situation):
    before = deepcopy(t.weather.alerts)
    old = next((alert for alert in before.values() if alert["station"] == station), None)
    got = call(t, ensure_alert, station, below_c)
    for id, alert in before.items():
        t.expect(
            alert is old or t.weather.alerts.get(id) == alert,
            "leaves other alerts alone",
            f"You were asked about `{station}`, and changed or removed the alert for `{alert['station']}`.",
        )
    mine = [alert for alert in t.weather.alerts.values() if alert["station"] == station]
    if len(mine) != 1 or mine[0]["below_c"] != below_c:
        none_refused(t)
    t.expect(
        mine,
        "leaves one alert",
        f"{situation}, and afterwards this station has none. Create one when nothing in the list matches, also "
        "when the list is empty.",
    )
    t.expect(
        len(mine) == 1,
        "leaves one alert",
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
            alert["id"] == old["id"], "keeps the rest", "The alert has a new id. Change the existing alert in place."
        )
        for name in ("note", "notify"):
            t.expect(
                alert[name] == old[name],
                "keeps the rest",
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
    for station in (old, "BGO"):
        add_alert(t, station, cold)
    ensure(t, ensure_alert, new, cold - 1, "Only other stations had alerts")
    ensure(t, ensure_alert, "DUB", cold, "Only other stations had alerts")
    for below_c in (0, t.random.randint(1, 5)):
        ensure(t, ensure_alert, old, below_c, "The station had an alert at another temperature")

    for station, methods in (("OSL", ["GET"]), ("TOS", ["POST"]), ("OSL", ["PATCH", "PUT"])):
        for status, html in ((403, False), (503, True)):
            t.fresh()
            add_alert(t, "OSL", cold)
            for method in methods:
                t.weather.fail_next(status, html=html, times=None, only=f"{method} /v1/alerts")
            must_raise(t, ensure_alert, station, 2)


exercise = Exercise(
    id="ensure-alert",
    title="Safe to run twice",
    name="ensure_alert",
    text="""
        Write `ensure_alert`, which is safe to run every night. Before the call, the station has one alert or none.
        After it, the station must have exactly one, with the given `below_c`. Every request takes the Bearer token.

        - `GET {base_url}/v1/alerts` answers `{"alerts": [...]}`, with the alerts of all stations.
        - If this station has none, create one with its `station` and `below_c`.
        - If it has one, change it at `{base_url}/v1/alerts/{id}`, keeping its `id`, `note` and `notify`.
        - Leave other stations' alerts alone.
        - Return the alert's `id`, a number. Raise on an error status from any request.
    """,
    starter="""
        import requests


        def ensure_alert(base_url, token, station_id, below_c):
            raise NotImplementedError
    """,
    hints=(
        "Read first, then write. What you find decides between two methods. Which one changes only a part?",
        'Look through the list for an alert whose `"station"` is `station_id`. If there is one, `PATCH` its URL with '
        "the new `below_c`. Only when you have looked at them all, `POST`. Both responses hold the alert.",
    ),
    solution="""
        import requests


        def ensure_alert(base_url, token, station_id, below_c):
            url = f"{base_url}/v1/alerts"
            with requests.Session() as session:
                session.headers["Authorization"] = f"Bearer {token}"
                listed = session.get(url, timeout=10)
                listed.raise_for_status()
                found = [alert for alert in listed.json()["alerts"] if alert["station"] == station_id]
                if found:
                    alert_url = f"{url}/{found[0]['id']}"
                    response = session.patch(alert_url, json={"below_c": below_c}, timeout=10)
                else:
                    new = {"station": station_id, "below_c": below_c}
                    response = session.post(url, json=new, timeout=10)
            response.raise_for_status()
            return response.json()["id"]
    """,
    why="""
        The function says how things should end up, so a second call changes nothing more. "Update it, or else insert
        it" is called an upsert, and you will write one for Amplitude in lesson 06.

        It has one gap: two copies running at the same moment can both find nothing, and both create an alert. Closing
        that takes help from the service, or running one copy at a time.
    """,
    check=check,
    right=[
        Right(
            change={
                "session.patch(": "session.put(",
                'json={"below_c": below_c}': 'json={**found[0], "below_c": below_c}',
            }
        ),
        Right(
            change={
                "        if found:": '        if found and found[0]["below_c"] == below_c:\n'
                '            return found[0]["id"]\n        if found:'
            }
        ),
    ],
    wrong=[
        Wrong("when the list is empty", change={"        else:": "        else:\n            return None"}),
        Wrong("now it has 2 alerts", change={"if found:": "if False:"}),
        Wrong("changed or removed the alert", change={' if alert["station"] == station_id': ""}),
        Wrong(
            "`PUT` resets",
            change={"session.patch(": "session.put(", 'json={"below_c"': 'json={"station": station_id, "below_c"'},
        ),
        Wrong("and should be `0`", change={"if found:": 'if found:\n            return found[0]["id"]'}),
        Wrong(
            "has a new id",
            change={"response = session.patch(": "session.delete(", "        else:": "        if True:"},
        ),
        Wrong(
            "`GET /v1/alerts` got 403",
            change={"listed.raise_for_status()": "", '()["alerts"]': '().get("alerts", [])'},
        ),
        Wrong(
            "`PATCH /v1/alerts/",
            change={"        else:": '            return found[0]["id"]\n        else:'},
        ),
    ],
)
