from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"data=json.dumps(changes)": 'request_kwargs={"json": changes}'}),
    Right(change={'"PATCH"': '"patch"', 'f"v1': 'f"/v1', '/json"': '/json; charset=utf-8"', ": 10": ": (3, 9)"}),
]
WRONG = [
    Wrong("uses PATCH", "The task sent POST", change={'method="PATCH",': ""}),
    Wrong("uses PATCH", "The task sent PUT", change={"PATCH": "PUT"}),
    Wrong("sends JSON", "goes as a form", change={"json.dumps(changes)": "changes"}),
    Wrong("sends JSON", "which is not JSON", change={"json.dumps(": "str("}),
    Wrong("runs", "Invalid arguments", change={"data=json.dumps(changes)": "json=changes"}),
    Wrong(
        "sets the Content-Type header",
        "no header says so",
        change={'headers={"Content-Type": "application/json"},': ""},
    ),
    Wrong("returns the station", "with a `response_filter`", change={"response_filter=": "response_check="}),
    Wrong("runs", "Cannot serialize", change={'response.json()["station"]': "response"}),
    Wrong("returns the station", "Call `.json()`", change={"response.json()[": "response["}),
    Wrong("has a timeout", "had no timeout", change={'extra_options={"timeout": 10},': ""}),
    Wrong("calls the alert's endpoint", "The task called", change={"{alert_id}": "1"}),
    Wrong(
        "makes the changes",
        "0 and empty strings",
        change={"dumps(changes)": "dumps({k: v for k, v in changes.items() if v})"},
    ),
    Wrong(
        "makes the changes",
        "Send all of",
        change={"dumps(changes)": 'dumps({k: changes[k] for k in ("below_c", "notify")})'},
    ),
    Wrong("uses its connection", "looked up `weather_token`", change={'"weather"': '"weather_token"'}),
]
