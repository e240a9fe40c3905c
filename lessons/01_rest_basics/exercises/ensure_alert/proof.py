from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={"session.patch(": "session.put(", 'json={"below_c": below_c}': 'json={**found[0], "below_c": below_c}'}
    ),
    Right(change={"if found:": 'if found and found[0]["below_c"] == below_c:\n    return found[0]["id"]\nif found:'}),
    Right(
        change={
            "found[0]['id']}\"": "found[-1]['id']}\"",
            '"below_c": below_c}, timeout': '"below_c": float(below_c)}, timeout',
        }
    ),
]
WRONG = [
    Wrong("gives the station exactly one alert", "when the list is empty", change={"else:": "else:\n    return None"}),
    Wrong("gives the station exactly one alert", "now it has 2 alerts", change={"if found:": "if False:"}),
    Wrong(
        "leaves other alerts alone", "changed or removed the alert", change={'if alert["station"] == station_id': ""}
    ),
    Wrong(
        "keeps the id, note and notify",
        "`PUT` resets",
        change={"session.patch(": "session.put(", 'json={"below_c"': 'json={"station": station_id, "below_c"'},
    ),
    Wrong("sets below_c", "and should be `0`", change={"if found:": 'if found:\n    return found[0]["id"]'}),
    Wrong(
        "keeps the id, note and notify",
        "has a new id",
        change={"response = session.patch(": "session.delete(", "else:": "if True:"},
    ),
    Wrong(
        "raises on an error status",
        "`GET /v1/alerts` got 400",
        change={"listed.raise_for_status()": "", '()["alerts"]': '().get("alerts", [])'},
    ),
    Wrong(
        "raises on an error status",
        "`PATCH /v1/alerts/",
        change={
            ', json={"below_c": below_c}, timeout=10)': (
                ', json={"below_c": below_c}, timeout=10)\nreturn found[0]["id"]'
            )
        },
    ),
    Wrong("leaves other alerts alone", "Compare whole ids", change={'"] == station_id': '"].startswith(station_id)'}),
    Wrong(
        "leaves other alerts alone",
        "Compare whole ids",
        change={'alert["station"] == station_id': 'alert["station"] in station_id'},
    ),
    Wrong(
        "leaves other alerts alone",
        "Compare whole ids",
        change={'alert["station"] == station_id': "station_id in alert.values()"},
    ),
    Wrong("sets below_c", "and should be `-", change={'json={"below_c": below_c}': 'json={"below_c": int(below_c)}'}),
    Wrong(
        "sets below_c",
        "and should be `-",
        change={"if found:": 'if found and found[0]["below_c"] >= below_c:\n    return found[0]["id"]\nif found:'},
    ),
]
