from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
]
WRONG = [
    Wrong(
        "looks up on use",
        "looked up `home_station`",
        change={"=http_conn_id)": '=http_conn_id); Variable.get("home_station")'},
    ),
    Wrong(
        "looks up on use", "at parse time", change={"=http_conn_id)": "=http_conn_id); self.session = self.get_conn()"}
    ),
    Wrong("sends a GET", "sent a POST", change={'method="GET",': ""}),
    Wrong("uses its connection", "looked for `http_default`", change={", http_conn_id=http_conn_id": ""}),
    Wrong("uses its connection", "looked for `weather`", change={"=http_conn_id)": '="weather")'}),
    Wrong("takes the id", "with a default", change={'="weather"': ""}),
    Wrong("uses its connection", "should use the connection `weather`", change={'="weather"': "=None"}),
    Wrong(
        "takes the id",
        "Name the argument",
        change={'http_conn_id="weather"': 'conn_id="weather"', "=http_conn_id": "=conn_id"},
    ),
    Wrong("returns the station", "`home()` returned", change={".json()": ""}),
]
