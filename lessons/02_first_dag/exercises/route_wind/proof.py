from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"def fetch(station):": "def fetch(station) -> dict:"}),
    Right(file="classic_operators"),
]
WRONG = [
    Wrong("returns a DAG", "Return the DAG itself", change={"return dag": "pass"}),
    Wrong(
        "has the tasks",
        "only when you call it",
        change={
            'start = fetch.override(task_id="origin")(origin_id)': "pass",
            'end = fetch.override(task_id="destination")(destination_id)': "pass",
            "worst(start, end)": "pass",
        },
    ),
    Wrong(
        "has the tasks",
        "and needs `origin`",
        change={'start = fetch.override(task_id="origin")(origin_id)': "start = fetch(origin_id)"},
    ),
    Wrong(
        "leaves values to run time",
        "only a placeholder",
        change={"worst(start, end)": 'max(start["wind_kmh"], end["wind_kmh"])'},
    ),
    Wrong("fails on an error status code", "still succeeded", change={"response.raise_for_status()": "pass"}),
    Wrong("runs", "Cannot serialize", change={"response.json()": "response"}),
    Wrong("returns the readings", "Its reading is", change={'"station": station': '"station": "OSL"'}),
    Wrong("authenticates", "was a 401", change={'os.environ["WEATHER_TOKEN"]': '"wx_copied"'}),
    Wrong("finds the higher wind", "With winds of", change={"max(": "min("}),
    Wrong("uses both XComs", "must compare the two", change={'first["wind_kmh"],': "0,"}),
    Wrong(
        "uses both XComs",
        "tasks share no variables",
        change={
            "def route_dag": "winds = []\n\ndef route_dag",
            "return response.json()": 'winds.append(response.json()["wind_kmh"]); return response.json()',
            'first["wind_kmh"], second["wind_kmh"]': "winds",
        },
    ),
    Wrong(
        "fails on an error status code",
        "still succeeded",
        change={"response.raise_for_status()": "assert response.status_code < 500"},
    ),
    Wrong(
        "finds the higher wind",
        "With winds of",
        change={'max(first["wind_kmh"], second["wind_kmh"])': 'max(first["wind_kmh"], second["wind_kmh"], key=str)'},
    ),
]
