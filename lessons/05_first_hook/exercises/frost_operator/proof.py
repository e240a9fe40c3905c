from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={
            "self.below_c = below_c": "self.below_c = below_c; self.hook = StationsHook(http_conn_id)",
            "hook = StationsHook(self.http_conn_id)": 'hook = self.hook; self.log.info(context["run_id"])',
        }
    ),
    Right(
        change={
            '{"country": country}': '{"limit": 100}',
            'in page["stations"])': 'in page["stations"] if station["country"] == country)',
        }
    ),
]
WRONG = [
    Wrong(
        "does nothing at parse time",
        "at parse time",
        change={"self.below_c = below_c": "StationsHook(http_conn_id).get_conn()"},
    ),
    Wrong("takes task arguments", "lost it", change={"__init__(**kwargs)": '__init__(task_id=kwargs["task_id"])'}),
    Wrong(
        "uses its connection", "looked up `weather_token`", change={"Hook(self.http_conn_id)": 'Hook("weather_token")'}
    ),
    Wrong("returns the cold stations", "followed the cursor", change={'page["next_cursor"] is None': "True"}),
    Wrong(
        "returns the cold stations", "Only a null cursor", change={'"] is None': '"] is None or not page["stations"]'}
    ),
    Wrong(
        "returns the cold stations",
        "for every page",
        change={'query["cursor"] = page["next_cursor"]': 'query = {"cursor": page["next_cursor"]}'},
    ),
    Wrong("returns the cold stations", "is not below it", change={"< self": "<= self"}),
    Wrong("returns the cold stations", "below 4.5", change={"< self.below_c": "< 0"}),
    Wrong("returns the cold stations", "that country's stations", change={'{"country": country}': "{}"}),
    Wrong(
        "returns the cold stations",
        "return the list",
        change={
            "return [id for id in ids if hook.temperature(id) < self.below_c]": (
                "print([id for id in ids if hook.temperature(id) < self.below_c])"
            )
        },
    ),
    Wrong(
        "fails on an error",
        "mild night",
        change={
            "return [id for id in ids if hook.temperature(id) < self.below_c]": (
                "try:\n"
                "    return [id for id in ids if hook.temperature(id) < self.below_c]\n"
                "except Exception:\n"
                "    return []"
            )
        },
    ),
    Wrong("returns the cold stations", "below 4.5", change={"= below_c": "= int(below_c)"}),
    Wrong("returns the cold stations", "Keep the API's order", change={"in ids if": "in sorted(ids) if"}),
    Wrong("returns the cold stations", "Only a null cursor", change={"while True:": "for _ in range(10):"}),
    Wrong(
        "fails on an error",
        "A reading got 404",
        change={
            "response.raise_for_status()": (
                'if response.status_code == 404:\n    return {"temp_c": 99}\nresponse.raise_for_status()'
            ),
        },
    ),
    Wrong(
        "fails on an error",
        "A page of stations got 500",
        change={
            'page = self._request("GET", "v1/stations", params=query)': (
                'try:\n    page = self._request("GET", "v1/stations", params=query)\nexcept OSError:\n    return'
            ),
        },
    ),
]
