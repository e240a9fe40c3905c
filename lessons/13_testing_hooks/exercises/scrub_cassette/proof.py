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
    Wrong("scrubs: token", "the token", change={'filter_headers=["authorization", "cookie"],': ""}),
    Wrong("scrubs: key", "`api_key`", change={'filter_query_parameters=["api_key"],': ""}),
    Wrong(
        "scrubs: cookie",
        "touches only requests",
        change={'response["headers"].pop("set-cookie", None)': "pass", '"cookie"': '"cookie", "set-cookie"'},
    ),
    Wrong("scrubs: cookie", "sent it back", change={', "cookie"': ""}),
    Wrong("scrubs: cookie", "touches only requests", change={'"set-cookie"': '"Set-Cookie"'}),
    Wrong("scrubs: note", "a single alert", change={", object_hook=hide_note": ""}),
    Wrong(
        "scrubs: listed",
        "list of alerts",
        change={
            ('json.loads(response["body"]["string"], object_hook=hide_note)'): (
                'hide_note(json.loads(response["body"]["string"]))'
            )
        },
    ),
    Wrong("scrubs: posted", "in a request's body", change={'filter_post_data_parameters=["note"],': ""}),
    Wrong("takes any response", "On a CSV reading", change={"except ValueError": "except KeyError"}),
    Wrong("takes any response", "must stay bytes", change={".encode()": ""}),
    Wrong("replays", "could not replay", change={"no body return response": "no body\n    return None"}),
    Wrong("keeps the rest", "only the secrets", change={"json.dumps(body).encode()": 'b"{}"'}),
    Wrong(
        "keeps the rest",
        "replayed content type",
        change={'response["headers"].pop("set-cookie", None)': 'response["headers"] = {}'},
    ),
    Wrong("keeps the rest", "only the secrets", change={'["api_key"]': '["api_key", "station"]'}),
    Wrong(
        "scrubs: note", "a single alert", file="by_pattern", change={"NOTE.sub(": """re.sub(rb'"note": "[^"]*"', """}
    ),
    Wrong(
        "replays",
        "could not replay an unknown alert",
        change={
            "def scrub(response):": (
                'def scrub(response):\n    if response["status"]["code"] >= 400:\n        return None'
            ),
        },
    ),
]
