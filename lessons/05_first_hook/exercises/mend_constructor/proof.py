from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="cached_variable"),
]
WRONG = [
    Wrong(
        "does nothing at parse time",
        "looked up `home_station`",
        change={"=http_conn_id)": '=http_conn_id); Variable.get("home_station")'},
    ),
    Wrong(
        "does nothing at parse time",
        "at parse time",
        change={"=http_conn_id)": "=http_conn_id); self.session = self.get_conn()"},
    ),
    Wrong("sends a GET", "sent a POST", change={'method="GET",': ""}),
    Wrong("uses its connection", "looked up `http_default`", change={", http_conn_id=http_conn_id": ""}),
    Wrong("uses its connection", "looked up `weather`", change={"=http_conn_id)": '="weather")'}),
    Wrong("takes the id", "with a default", change={'="weather"': ""}),
    Wrong("uses its connection", "looked up `None`", change={'="weather"': "=None"}),
    Wrong(
        "takes the id",
        "Name the argument",
        change={'http_conn_id="weather"': 'conn_id="weather"', "=http_conn_id": "=conn_id"},
    ),
    Wrong("returns the station", "`home()` returned", change={".json()": ""}),
    Wrong("runs", "Your code raised `TypeError", change={"http_conn_id=http_conn_id": "conn_id=http_conn_id"}),
    Wrong(
        "runs",
        "Your code raised `AttributeError",
        change={'Variable.get("home_station")': 'Variable.get("home_station").id'},
    ),
]
