from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={
            'filter_post_data_parameters=["note"],': (
                'filter_post_data_parameters=["note"], match_on=["method", "uri", "body"], '
                'serializer="json", record_mode="none",'
            )
        }
    ),
    Right(file="by_pattern"),
]
WRONG = [
    Wrong("removes the token", "the token", change={'filter_headers=["authorization", "cookie"],': ""}),
    Wrong("removes the API key", "`api_key`", change={'filter_query_parameters=["api_key"],': ""}),
    Wrong(
        "removes the cookie",
        "touches only requests",
        change={'response["headers"].pop("set-cookie", None)': "pass", '"cookie"': '"cookie", "set-cookie"'},
    ),
    Wrong("removes the cookie", "sent it back", change={', "cookie"': ""}),
    Wrong("removes the cookie", "touches only requests", change={'"set-cookie"': '"Set-Cookie"'}),
    Wrong("hides the note when one alert is returned", "a single alert", change={", object_hook=hide_note": ""}),
    Wrong(
        "hides the notes inside a list",
        "list of alerts",
        change={
            ('json.loads(response["body"]["string"], object_hook=hide_note)'): (
                'hide_note(json.loads(response["body"]["string"]))'
            )
        },
    ),
    Wrong("scrubs the body of a POST", "in a request's body", change={'filter_post_data_parameters=["note"],': ""}),
    Wrong("handles any response", "On a CSV reading", change={"except ValueError": "except KeyError"}),
    Wrong("handles any response", "must stay bytes", change={".encode()": ""}),
    Wrong("replays every request", "could not replay", change={"no body return response": "no body\n    return None"}),
    Wrong("keeps the rest of each response", "only the secrets", change={"json.dumps(body).encode()": 'b"{}"'}),
    Wrong(
        "keeps the rest of each response",
        "replayed content type",
        change={'response["headers"].pop("set-cookie", None)': 'response["headers"] = {}'},
    ),
    Wrong("keeps the rest of each response", "only the secrets", change={'["api_key"]': '["api_key", "station"]'}),
    Wrong(
        "hides the note when one alert is returned",
        "a single alert",
        file="by_pattern",
        change={"NOTE.sub(": """re.sub(rb'"note": "[^"]*"', """},
    ),
    Wrong(
        "replays every request",
        "could not replay an unknown alert",
        change={
            "def scrub(response):": (
                'def scrub(response):\n    if response["status"]["code"] >= 400:\n        return None'
            ),
        },
    ),
]
