from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={
            '"weather"': '"weather_token"',
            "headers={": 'headers={"Authorization": "Bearer {{ conn.weather_token.password }}",',
            "retries=2": "retries=5",
        }
    ),
]
WRONG = [
    Wrong("defers", "does not defer", change={"deferrable=True": "deferrable=False"}),
    Wrong(
        "authenticates",
        "Use one of them",
        change={"headers={": 'headers={"Authorization": "Bearer x",', "retries=2,": ""},
    ),
    Wrong("includes a body", "had no body", change={"data=json.dumps(": "request_kwargs=dict(json=", "retries=2,": ""}),
    Wrong("survives two 429s", "gave up after request 1", change={"retries=2": 'retry_args={"reraise": True}'}),
    Wrong("encodes the alert as JSON", "sent as a form", change={"json.dumps(": "dict("}),
    Wrong("encodes the alert as JSON", "was labelled", change={'headers={"Content-Type": "application/json"},': ""}),
    Wrong("replaces the alert", "Keep `PUT`", change={'"PUT"': '"PATCH"'}),
    Wrong("returns the alert", "as a dict", change={"response.json()": "response.text"}),
    Wrong("survives two 429s", "gave up after request 2", change={"retries=2": "retries=1"}),
    Wrong("replaces the alert", "The alert is now", change={": below_c}": ": int(below_c)}"}),
    Wrong("replaces the alert", "The alert is now", change={": station,": ': "OSL",'}),
]
