from hooklab.checking import Right, Wrong

FETCH = 'pairs = self.fetch(Variable.get("country"), day)'
READ = 'reading = hook.request("GET", "v1/readings", params={"station": station["id"], "date": day})'
KEEP = 'pairs.append((station["id"], reading["temp_c"]))'
OWN_REQUEST = 'JsonApiHook(self.conn_id).request("GET", "v1/stations")'
WRITE = "for station, temp_c in pairs: warehouse.execute(INSERT, (station, day, temp_c, loaded_at))"

RIGHT = [
    Right(change={FETCH: 'pairs = self.fetch(day=day, country=Variable.get("country"))'}),
    Right(change={WRITE: "warehouse.executemany(INSERT, [(id, day, temp, loaded_at) for id, temp in pairs])"}),
]
WRONG = [
    Wrong("touches only the API", "country`", change={'"country": country': '"country": Variable.get("country")'}),
    Wrong("touches only the API", "warehouse`", change={"return pairs": 'Connection.get("warehouse")\nreturn pairs'}),
    Wrong("returns a list", "Return a list", change={"return pairs": "return dict(pairs)"}),
    Wrong("returns the pairs", "A time would", change={KEEP: KEEP.replace("]))", "], datetime.now(UTC)))")}),
    Wrong("returns the pairs", "6 stations", change={', "limit": 100': ""}),
    Wrong("returns the pairs", "on that day", change={', "date": day': ""}),
    Wrong("lets an error out", "got a 403", change={READ: f"try:\n    {READ}\nexcept Exception:\n    continue"}),
    Wrong(
        "lets an error out",
        "got a 404",
        change={
            READ: f"try:\n    {READ}\nexcept Exception as e:\n    if '404' in str(e):\n        continue\n    raise"
        },
    ),
    Wrong("leaves the API to fetch", "of its own", change={FETCH: f"{OWN_REQUEST}\n{FETCH}"}),
    Wrong("calls fetch once", "the Variable's country", change={FETCH: 'pairs = self.fetch("NO", day)'}),
    Wrong("calls fetch once", "2 times", change={FETCH: f"{FETCH}\n{FETCH}"}),
    Wrong("fails with fetch", "went on", change={FETCH: f"try:\n    {FETCH}\nexcept OSError:\n    return"}),
    Wrong("writes the rows", "and commit", change={"as warehouse, warehouse:": "as warehouse:"}),
    Wrong("stamps the rows", "time of the load", change={"datetime.now(UTC).isoformat()": "day"}),
]
