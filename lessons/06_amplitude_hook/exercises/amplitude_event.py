from urllib.parse import unquote

from hooklab.checking import Exercise, Right, Wrong, brief
from hooklab.practice.messages import Reply, json_reply

from ._amplitude import BAD_KEYS, always, call, new_hook, refusal, web_page

NAMES = ("Two Words", "A&B #2? a+b 100%", "50%25 off %41")
ONLY = "Only `400` with `Not found` means missing, so raise."
FLAG = "Check `success` as well as the status code, and raise."
ERRORS = [  # what the API says, the reply, and advice
    ("`400` with `Invalid request`", refusal(400, "Invalid request"), ONLY),
    ("`404` with `Not found`", refusal(404, "Not found"), ONLY),
    ("`403` for bad keys", BAD_KEYS, "It should raise."),
    ("`429`", refusal(429, "Too many requests"), "It should raise."),
    ("`500` with `Not found`", refusal(500, "Not found"), ONLY),
    ("`502` with a web page", web_page(502), "It should raise."),
    ("`400` with a web page", web_page(400), "It should raise."),
    ('`200` with `"success": false` and `Not found`', refusal(200, "Not found"), FLAG),
    ('`200` with only `{"success": false}`', json_reply({"success": False}), FLAG),
    ("nothing, and closed the connection", Reply(503, dropped=True), "It should raise."),
]


def creates(t, hook, name):
    description, before = f"{t.word()} & co: 1+1=2, 50%25?", list(t.amplitude.items)
    _, error = call(t, lambda: hook.create_event_type(name, description))
    asked = f"`create_event_type({name!r}, ...)`"
    for exchange in t.wire:
        t.expect(
            not (exchange.request.method == "POST" and exchange.request.json),
            "sends a form",
            f"{asked} sent JSON, and Amplitude takes a form. Pass the fields as `data=`.",
        )
    if error:
        raise error
    made = [item for item in t.amplitude.items if item not in before]
    methods = " and ".join(f"a `{method}`" for method in sorted({e.request.method for e in t.wire})) or "no request"
    t.expect(made, "creates it", f"{asked} sent {methods}, and created nothing. Set the method to `POST` each time.")
    got = [(item.kind, item.name, item.fields["description"]) for item in made]
    t.expect(
        got == [("event", name, description)],
        "creates it",
        f"{asked} should create that name with the description `{description}`, and created `{got[-1][1]}` with "
        f"`{got[-1][2]}`. Pass both untouched in a dict: `requests` encodes a form itself.",
    )
    return made[0]


def finds(t, hook, item):
    got, error = call(t, lambda: hook.get_event_type(item.name))
    if got == item.shown():
        return
    asked = f"`get_event_type({item.name!r})`"
    if not error:
        t.expect(t.wire, "asks the API", f"{asked} returned `{brief(got)}` and sent no request. Ask the API each time.")
    if t.wire:
        request = t.wire[-1].request
        t.expect(request.method == "GET", "reads with GET", f"{asked} sent a `{request.method}`. Set `GET` each time.")
        _, by_name, arrived = request.path.partition("/taxonomy/event/")
        t.expect(
            not by_name or unquote(arrived) == item.name,
            "encodes the name",
            f'{asked} asked for the name `{unquote(arrived)}`. Encode it once, with `quote(name, safe="")`.',
        )
        t.expect(
            error or by_name or not item.hidden,
            "asks by name",
            f"{asked} missed a hidden event type, which the list leaves out. Ask for it by name.",
        )
    if error:
        raise error
    t.expect(
        got is not None,
        "returns the data",
        f"{asked} returned `None` for an event type that exists, with the description `{item.fields['description']}`. "
        "Return the object under `data`.",
    )
    t.fail("returns the data", f"{asked} returned `{brief(got)}`. Return the object under `data`, and nothing else.")


def check(t, AmplitudeHook):
    hook = new_hook(t, AmplitudeHook)
    for name in NAMES:  # one hook reads and writes in turn
        finds(t, hook, t.amplitude.add("event", t.word() + name, description=t.word()))
        made = creates(t, hook, name + t.word())
    finds(t, hook, made)
    finds(t, hook, t.amplitude.add("event", t.word(), description="Not found"))
    finds(t, hook, t.amplitude.add("event", t.word(), ingested=True, is_hidden_from_dropdowns=True))

    hook, name = new_hook(t, AmplitudeHook), f"{t.word()} #1"
    got, error = call(t, lambda: hook.get_event_type(name))
    did = f"raised `{brief(error)}`" if error else f"returned `{brief(got)}`"
    t.expect(
        got is None and not error,
        "returns None when missing",
        f"The API answered `400` with `Not found`, and `get_event_type` {did}. It should return `None`.",
    )
    finds(t, hook, made := creates(t, hook, name))
    _, error = call(t, lambda: hook.create_event_type(name, made.fields["description"]))
    t.expect(
        error, "raises on a duplicate", "Creating the same event type again did not raise. A duplicate is an error."
    )

    for said, reply, advice in ERRORS:
        hook = new_hook(t, AmplitudeHook)
        always(t, reply)
        got, error = call(t, lambda hook=hook: hook.get_event_type(t.word()))
        t.expect(
            error,
            "raises on other errors",
            f"The API answered {said}, and `get_event_type` returned `{brief(got)}`. {advice}",
        )
    for said, reply, advice in [("`400` with `Not found`", refusal(400, "Not found"), ""), *ERRORS]:
        hook = new_hook(t, AmplitudeHook)
        always(t, reply, lambda request: request.method != "GET")
        _, error = call(t, lambda hook=hook: hook.create_event_type(t.word(), t.word()))
        t.expect(
            error,
            "raises on a failed create",
            f"The API answered {said}, and `create_event_type` did not raise. "
            + (FLAG if advice == FLAG else "Nothing was created, so the caller must be told."),
        )


MISSING = 'response.status_code == 400 and response.json()["errors"][0]["message"] == "Not found"'

exercise = Exercise(
    id="amplitude-event",
    title="Create and read an event type",
    name="AmplitudeHook",
    text="""
        Write `AmplitudeHook(http_conn_id=...)`, an `HttpHook`. Its connection has the host, the API key as login and
        the secret key as password.

        - `create_event_type(name, description)` creates the event type: a `POST` to `api/2/taxonomy/event`, with the
          fields `event_type` and `description`.
        - `get_event_type(name)` returns its `data` object, or `None` when the API answers `400` with the message
          `Not found`.
        - Names can hold spaces, `&`, `?`, `#`, `%` and `+`, but no `/`.
        - Every other error raises, in both methods. That includes a duplicate, and a `200` with `"success": false`.
          Any exception will do.
    """,
    starter="""
        from urllib.parse import quote

        from airflow.providers.http.hooks.http import HttpHook


        class AmplitudeHook(HttpHook):
            def __init__(self, http_conn_id):
                super().__init__(method="GET", http_conn_id=http_conn_id)

            def create_event_type(self, name, description):
                raise NotImplementedError

            def get_event_type(self, name):
                raise NotImplementedError
    """,
    hints=(
        "Turn `send` into a private method that sets `self.method` and returns the response. Once `check_response` is "
        "off, nothing raises unless you do. Only `get_event_type` may turn an error into `None`.",
        'In `get_event_type`, return `None` if the status code is 400 and `errors[0]["message"]` is `"Not found"`. '
        "Otherwise both methods do the same: raise unless `response.ok` and the body's `success` are both true.",
    ),
    solution="""
        from urllib.parse import quote

        from airflow.providers.http.hooks.http import HttpHook


        class AmplitudeHook(HttpHook):
            def __init__(self, http_conn_id):
                super().__init__(method="GET", http_conn_id=http_conn_id)

            def create_event_type(self, name, description):
                fields = {"event_type": name, "description": description}
                self._data(self._send("POST", "event", fields))

            def get_event_type(self, name):
                response = self._send("GET", "event/" + quote(name, safe=""))
                if response.status_code == 400 and response.json()["errors"][0]["message"] == "Not found":
                    return None
                return self._data(response)

            def _send(self, method, path, fields=None):
                self.method = method
                options = {"timeout": 10, "check_response": False}
                return self.run(f"api/2/taxonomy/{path}", fields, extra_options=options)

            def _data(self, response):
                if not (response.ok and response.json().get("success")):
                    raise RuntimeError(f"Amplitude answered {response.status_code}: {response.text[:200]}")
                return response.json().get("data")
    """,
    why="""
        `None` is a claim that the event type is not there, and callers act on it. So it needs both the status code and
        the message, and it belongs in `get_event_type`: in the shared method it would also hide a failed create. The
        name is encoded in the path and left alone in the form. The next section of the lesson tidies the errors.
    """,
    check=check,
    right=[
        # The contract does not ask for an exact match, and no documented 400 only contains these words.
        Right(change={MISSING: 'response.status_code == 400 and "Not found" in response.text'}),
        Right(code="from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook as AmplitudeHook"),
        Right(change={'"timeout": 10, ': "", ', safe=""': ""}),
        Right(
            code="""
            import requests
            from urllib.parse import quote, urlencode
            from airflow.providers.http.hooks.http import HttpHook

            class AmplitudeHook(HttpHook):
                def __init__(self, *, http_conn_id):
                    super().__init__(http_conn_id=http_conn_id)
                    self.session = self.get_conn()
                    self.url = self.base_url + "/api/2/taxonomy/event"

                def create_event_type(self, name, description):
                    assert self.get_event_type(name) is None, "duplicate"
                    form = urlencode({"event_type": name, "description": description})
                    headers = {"Content-Type": "application/x-www-form-urlencoded"}
                    assert self.session.post(self.url, form, headers=headers).json()["success"]
                    return self.get_event_type(name)

                def get_event_type(self, name):
                    response = self.session.get(f"{self.url}/{quote(name)}")
                    errors = response.json().get("errors", [])
                    if response.status_code == 400 and "not found" in [e["message"].lower() for e in errors]:
                        return None
                    response.raise_for_status()
                    return response.json()["data"]
            """
        ),
    ],
    wrong=[
        Wrong("Encode it once", change={'quote(name, safe="")': "name"}),
        Wrong("Encode it once", change={"import quote": "import quote_plus as quote"}),
        Wrong("Encode it once", change={'safe=""': 'safe="%"'}),
        Wrong("encodes a form itself", change={'"event_type": name': '"event_type": quote(name)'}),
        Wrong("sent JSON", change={'", fields, extra_options': '", json=fields, extra_options'}),
        Wrong("Set the method to `POST`", change={"self.method = method": "pass"}),
        Wrong(
            "Set `GET` each time", change={"self.method = method": "self.method = method if fields else self.method"}
        ),
        Wrong("under `data`", change={'response.json().get("data")': "response.json()"}),
        Wrong("an event type that exists", change={MISSING: '"Not found" in response.text'}),
        Wrong("It should return `None`", change={', "check_response": False': ""}),
        Wrong("It should return `None`", change={"== 400": "== 404"}),
        Wrong("`400` with `Invalid request`", change={MISSING: "response.status_code == 400"}),
        Wrong("`404` with `Not found`", change={"== 400": "in (400, 404)"}),
        Wrong(
            "A duplicate is an error",
            change={'self._data(self._send("POST", "event", fields))': 'self._send("POST", "event", fields)'},
        ),
        Wrong("Check `success`", change={' and response.json().get("success")': ""}),
        Wrong(
            "the caller must be told",
            change={"def _data(self, response):": f"def _data(self, response):\n        if {MISSING}: return None"},
        ),
        Wrong("looked up `amplitude`", change={"http_conn_id=http_conn_id": 'http_conn_id="amplitude"'}),
        Wrong(
            "the list leaves out",
            change={
                'self._send("GET", "event/" + quote(name, safe=""))': 'self._send("GET", "event")',
                "return self._data(response)": 'return {e["event_type"]: e for e in self._data(response)}.get(name)',
            },
        ),
    ],
)
