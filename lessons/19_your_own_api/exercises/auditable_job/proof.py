from hooklab.checking import Right, Wrong

FETCH = 'pairs = self.fetch(Variable.get("country"), day)'
READ = 'reading = hook.request("GET", "v1/readings", params=params)'
KEEP = 'pairs.append((station["id"], reading["temp_c"]))'
OWN_REQUEST = 'JsonApiHook(self.conn_id).request("GET", "v1/stations")'
WRITE = "for station, temp_c in pairs: warehouse.execute(INSERT, (station, day, temp_c, loaded_at))"

RIGHT = [
    Right(change={FETCH: 'pairs = self.fetch(day=day, country=Variable.get("country"))'}),
    Right(change={WRITE: "warehouse.executemany(INSERT, [(id, day, temp, loaded_at) for id, temp in pairs])"}),
]
WRONG = [
    Wrong(
        "looks up only the API's connection in fetch",
        "country`",
        change={'"country": country': '"country": Variable.get("country")'},
    ),
    Wrong(
        "looks up only the API's connection in fetch",
        "warehouse`",
        change={"return pairs": 'Connection.get("warehouse")\nreturn pairs'},
    ),
    Wrong("returns a list", "Return a list", change={"return pairs": "return dict(pairs)"}),
    Wrong(
        "gets each station's temperature", "A time would", change={KEEP: KEEP.replace("]))", "], datetime.now(UTC)))")}
    ),
    Wrong("gets each station's temperature", "6 stations", change={', "limit": 100': ""}),
    Wrong("gets each station's temperature", "on that day", change={', "date": day': ""}),
    Wrong(
        "lets an API error propagate", "got a 403", change={READ: f"try:\n    {READ}\nexcept Exception:\n    continue"}
    ),
    Wrong(
        "lets an API error propagate",
        "got a 404",
        change={
            READ: f"try:\n    {READ}\nexcept Exception as e:\n    if '404' in str(e):\n        continue\n    raise"
        },
    ),
    Wrong("sends no request from run", "of its own", change={FETCH: f"{OWN_REQUEST}\n{FETCH}"}),
    Wrong("calls fetch once", "the Variable's country", change={FETCH: 'pairs = self.fetch("NO", day)'}),
    Wrong("calls fetch once", "2 times", change={FETCH: f"{FETCH}\n{FETCH}"}),
    Wrong(
        "writes nothing if fetch raises", "continued", change={FETCH: f"try:\n    {FETCH}\nexcept OSError:\n    return"}
    ),
    Wrong("saves every reading", "and commit", change={"as warehouse, warehouse:": "as warehouse:"}),
    Wrong("sets loaded_at", "time of the load", change={"datetime.now(UTC).isoformat()": "day"}),
]
