from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="encodes_by_hand"),
]
WRONG = [
    Wrong("runs", "takes JSON", change={"json=alert": "data=alert"}),
    Wrong("runs", "takes a form", change={"data=form": "json=form"}),
    Wrong(
        "sends what the API takes",
        "carried on",
        change={"data=form": "params=form", "subscribed.raise_for_status()": ""},
    ),
    Wrong(
        "raises on an error status",
        "`POST /v1/subscriptions` got 400",
        change={"subscribed.raise_for": "created.raise_for"},
    ),
    Wrong("sends the alert's fields", "The alert's `notify`", change={', "notify": {"email": email}': ""}),
    Wrong("sends the alert's fields", "The alert's `below_c`", change={": below_c": ": int(below_c)"}),
    Wrong(
        "sends the subscription's fields",
        "arrived as",
        change={'"email": email} ': '"email": requests.utils.quote(email)}\n'},
    ),
    Wrong("returns the id", "Only the response to the alert", change={"created.json()": "subscribed.json()"}),
    Wrong("returns the id", "Return the new alert's id", change={'.json()["id"]': ".json()"}),
    Wrong(
        "raises on an error status",
        "got 409",
        change={"subscribed.raise_for": "if subscribed.status_code != 409:\n    subscribed.raise_for"},
    ),
    Wrong("sends the subscription's fields", "arrived as", change={'"email": email} ': '"email": email.lower()}\n'}),
]
