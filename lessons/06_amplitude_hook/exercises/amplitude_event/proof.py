from hooklab.checking import Right, Wrong

MISSING = 'error.status_code == 400 and error.message == "Not found"'
READ = 'self._request("GET", path)["data"]'
CREATE = 'self._request("POST", "api/2/taxonomy/event", data=fields)'
CREATES, NONE = "creates the event type", "returns None for a missing event type"
OTHER_ERRORS, FAILED_CREATE = "raises on a read's other errors", "raises when a create fails"

RIGHT = [
    Right(change={'error.message == "Not found"': '"Not found" in error.response.text'}),
    Right(file="providers_hook"),
    Right(change={"timeout=30,": "", ', safe=""': ""}),
    Right(file="one_session"),
    Right(file="uses_run"),
]
WRONG = [
    Wrong("encodes the name", "Encode it once", change={'quote(name, safe="")': "name"}),
    Wrong("encodes the name", "Encode it once", change={"import quote": "import quote_plus as quote"}),
    Wrong("encodes the name", "Encode it once", change={'safe=""': 'safe="%"'}),
    Wrong(CREATES, "encodes a form itself", change={'"event_type": name': '"event_type": quote(name)'}),
    Wrong(CREATES, "encodes a form itself", change={": description}": ": description.strip()}"}),
    Wrong("sends a form", "sent JSON", change={"data=fields": "json=fields"}),
    Wrong(CREATES, "Send a `POST`", file="uses_run", change={"self.method = method": "pass"}),
    Wrong(
        "reads with GET",
        "Send a `GET`",
        file="uses_run",
        change={"self.method = method": "self.method = method if fields else self.method"},
    ),
    Wrong("returns the data", "under `data`", change={'["data"]': ""}),
    Wrong(
        "returns the data",
        "an event type that exists",
        change={f"return {READ}": f'data = {READ}\nreturn None if "Not found" in str(data) else data'},
    ),
    Wrong(NONE, "It should return `None`", change={"if not response.ok:": "if response.raise_for_status():"}),
    Wrong(NONE, "It should return `None`", change={"== 400": "== 404"}),
    Wrong(OTHER_ERRORS, "`400` with `Invalid request`", change={MISSING: "error.status_code == 400"}),
    Wrong(OTHER_ERRORS, "`404` with `Not found`", change={"== 400": "in (400, 404)"}),
    Wrong(FAILED_CREATE, "A duplicate is an error", change={CREATE: f"try:\n    {CREATE}\nexcept ApiError:\n    pass"}),
    Wrong(FAILED_CREATE, "Check `success`", change={'body and body.get("success") is False': "False"}),
    Wrong(
        FAILED_CREATE,
        "the caller must be told",
        change={CREATE: f"try:\n    {CREATE}\nexcept ApiError as error:\n    if not ({MISSING}): raise"},
    ),
    Wrong("uses its connection", "looked up `amplitude`", change={"=http_conn_id)": '="amplitude")'}),
    Wrong(
        "asks by name",
        "the list leaves out",
        change={READ: '{e["event_type"]: e for e in self._request("GET", "api/2/taxonomy/event")["data"]}.get(name)'},
    ),
    Wrong(
        "asks the API",
        "Ask the API each time",
        change={
            "=http_conn_id)": "=http_conn_id)\nself.seen = {}",
            f"return {READ}": f"self.seen[name] = self.seen.get(name) or {READ}\nreturn self.seen[name]",
        },
    ),
]
