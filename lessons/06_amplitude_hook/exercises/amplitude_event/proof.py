from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={
            'response.status_code == 400 and response.json()["errors"][0]["message"] == "Not found"': (
                'response.status_code == 400 and "Not found" in response.text'
            )
        }
    ),
    Right(file="providers_hook"),
    Right(change={'"timeout": 10,': "", ', safe=""': ""}),
    Right(file="one_session"),
]
WRONG = [
    Wrong("encodes the name", "Encode it once", change={'quote(name, safe="")': "name"}),
    Wrong("encodes the name", "Encode it once", change={"import quote": "import quote_plus as quote"}),
    Wrong("encodes the name", "Encode it once", change={'safe=""': 'safe="%"'}),
    Wrong("creates it", "encodes a form itself", change={'"event_type": name': '"event_type": quote(name)'}),
    Wrong("sends a form", "sent JSON", change={'", fields, extra_options': '", json=fields, extra_options'}),
    Wrong("creates it", "Set the method to `POST`", change={"self.method = method": "pass"}),
    Wrong(
        "reads with GET",
        "Set `GET` each time",
        change={"self.method = method": "self.method = method if fields else self.method"},
    ),
    Wrong("returns the data", "under `data`", change={'response.json().get("data")': "response.json()"}),
    Wrong(
        "returns the data",
        "an event type that exists",
        change={
            (
                'response.status_code == 400 and response.json()["errors"][0]["message"] == "Not found"'
            ): '"Not found" in response.text'
        },
    ),
    Wrong("returns None when missing", "It should return `None`", change={', "check_response": False': ""}),
    Wrong("returns None when missing", "It should return `None`", change={"== 400": "== 404"}),
    Wrong(
        "raises on other errors",
        "`400` with `Invalid request`",
        change={
            (
                'response.status_code == 400 and response.json()["errors"][0]["message"] == "Not found"'
            ): "response.status_code == 400"
        },
    ),
    Wrong("raises on other errors", "`404` with `Not found`", change={"== 400": "in (400, 404)"}),
    Wrong(
        "raises on a duplicate",
        "A duplicate is an error",
        change={'self._data(self._send("POST", "event", fields))': 'self._send("POST", "event", fields)'},
    ),
    Wrong("raises on other errors", "Check `success`", change={'and response.json().get("success")': ""}),
    Wrong(
        "raises on a failed create",
        "the caller must be told",
        change={
            "def _data(self, response):": (
                "def _data(self, response):\n"
                '    if response.status_code == 400 and response.json()["errors"][0]["message"] == "Not '
                'found": return None'
            )
        },
    ),
    Wrong(
        "uses its connection", "looked up `amplitude`", change={"http_conn_id=http_conn_id": 'http_conn_id="amplitude"'}
    ),
    Wrong(
        "asks by name",
        "the list leaves out",
        change={
            'self._send("GET", "event/" + quote(name, safe=""))': 'self._send("GET", "event")',
            "return self._data(response)": 'return {e["event_type"]: e for e in self._data(response)}.get(name)',
        },
    ),
    Wrong(
        "asks the API",
        "Ask the API each time",
        change={
            "=http_conn_id)": "=http_conn_id)\nself.seen = {}",
            "def get_event_type(self, name):": (
                "def get_event_type(self, name):\n"
                "    self.seen[name] = self.seen.get(name) or self._get(name)\n"
                "    return self.seen[name]\n"
                "\n"
                "def _get(self, name):"
            ),
        },
    ),
    Wrong(
        "creates it",
        "encodes a form itself",
        change={'"description": description': '"description": description.strip()'},
    ),
]
