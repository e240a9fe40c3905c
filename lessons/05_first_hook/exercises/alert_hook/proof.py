from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="catches_http_error"),
]
WRONG = [
    Wrong("allows an empty body", "has no body", change={"if response.content else None": ""}),
    Wrong("keeps settings off the wire", "the extra's `contact`", change={"session.headers.pop(key, None)": "pass"}),
    Wrong(
        "keeps settings off the wire",
        "Remove every key",
        change={"session.headers.pop(key, None)": 'session.headers.pop("contact", None)'},
    ),
    Wrong("reports a failed claim", "Nobody will be notified", change={"missing_ok and": ""}),
    Wrong("raises on an error", "Only a 404", change={"response.status_code == 404": "not response.ok"}),
    Wrong(
        "raises on an error", "Only a 404", change={"response.status_code == 404": "400 <= response.status_code < 500"}
    ),
    Wrong(
        "allows a missing alert",
        "`delete_alert` raised",
        change={'"DELETE", f"v1/alerts/{id}", missing_ok=True': '"DELETE", f"v1/alerts/{id}"'},
    ),
    Wrong("leaves the right alerts", "It should hold", change={'"email": contact': '"email": "night@parcels.test"'}),
    Wrong("leaves the right alerts", "It should hold", change={'"PATCH"': '"GET"'}),
    Wrong("keeps the other fields", "replaces the whole alert", change={'"PATCH"': '"PUT"'}),
    Wrong("allows a missing alert", "counts as false", change={"missing_ok and": "missing_ok and response and"}),
    Wrong("runs", "415", change={"json=change": "data=change"}),
    Wrong("has a timeout", "had no timeout", change={"timeout=30": 'timeout=30 if method == "GET" else None'}),
    Wrong("raises on an error", "answered 403", change={"== 404": "in (403, 404)"}),
    Wrong(
        "raises on an error",
        "Only a 404",
        change={"response.status_code == 404": 'not response.ok and "404" in f"{response.status_code} for url: {url}"'},
    ),
]
