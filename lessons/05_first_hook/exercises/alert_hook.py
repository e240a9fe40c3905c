from hooklab.checking import Exercise, Right, Wrong

from ._hooks import expect_bearer, expect_timeouts, quietly, token_connection


def make(t, AlertHook, **fields):
    """In a new scenario: a hook, the id of one of two alerts, and the connection's contact."""
    t.fresh()
    for id in t.random.sample(range(100, 999), 2):
        t.weather.alerts[str(id)] = {"id": id, "station": "OSL", "below_c": -3, "note": t.word(), "notify": {}}
    contact = f"{t.word()}@parcels.test"
    conn_id = token_connection(t, extra={"contact": contact, t.word(): t.word()}, **fields)
    return quietly(t, lambda: AlertHook(http_conn_id=conn_id)), id, contact


def call(t, hook, method, id, has_login):
    """Call a method, and judge how its requests were sent."""
    t.wire.clear()
    got, error = t.attempt(lambda: getattr(hook, method)(id))
    extra = hook.get_connection(t.lookups[0]).extra_dejson if t.lookups else {}
    for sent in t.wire:
        t.expect(
            sent.request.host == t.host("weather"),
            "uses the connection's address",
            f"`{method}` went to `{sent.request.host}`, and the connection names `{t.host('weather')}`.",
        )
        for key in extra:
            t.expect(
                key not in sent.request.headers,
                "keeps settings off the wire",
                f"`{method}` sent the extra's `{key}` as a header. Remove every key of the extra from the headers.",
            )
        t.expect(
            sent.request.method != "PUT",
            "keeps the other fields",
            f"`{method}` sent a PUT, which replaces the whole alert. PATCH changes only the fields that you send.",
        )
    expect_bearer(t, has_login)
    expect_timeouts(t, method)
    if isinstance(error, ValueError) and t.wire and t.wire[-1].reply.status == 204:
        t.fail("allows an empty body", f"`{method}` got 204, which has no body, and then raised. Do not parse it.")
    return got, error


def check(t, AlertHook):
    t.expect_http_hook(AlertHook, "AlertHook")
    hook, id, contact = make(t, AlertHook, login=t.word())  # the errors below use no login
    before = dict(t.weather.alerts[str(id)])
    others = {key: dict(alert) for key, alert in t.weather.alerts.items() if key != str(id)}
    claimed = before | {"notify": {"email": contact}}
    for method, returns, leaves in (
        ("get_alert", before, before),
        ("claim_alert", claimed, claimed),
        ("get_alert", claimed, claimed),
        ("delete_alert", None, None),
    ):
        got, error = call(t, hook, method, id, True)
        if error:
            raise error
        now = t.weather.alerts.get(str(id))
        t.expect(
            t.weather.alerts == others | ({str(id): leaves} if leaves else {}),
            "leaves the right alerts",
            f"After `{method}({id})`, the service holds `{now}` under that id. It should hold "
            f"{f'`{leaves}`' if leaves else 'nothing'} there, and its other alerts as they were.",
        )
        t.expect(got == returns, "returns the alert", f"`{method}({id})` returned `{got!r:.150}`, not `{returns}`.")
    for method in ("get_alert", "delete_alert"):
        got, error = call(t, hook, method, id, True)
        did = f"raised `{type(error).__name__}`" if error else f"returned `{got!r:.80}`"
        t.expect(
            got is None and not error,
            "allows a missing alert",
            f"For an alert that is gone, `{method}` {did}. It should return `None` when the response's "
            "`status_code` is 404. (Test that number: the response itself counts as false in an `if`.)",
        )
    got, error = call(t, hook, "claim_alert", id, True)
    t.expect(
        error,
        "reports a failed claim",
        f"`claim_alert` got 404 and returned `{got!r:.80}`. Nobody will be notified, so it should raise.",
    )

    for status in (401, 503):
        hook, id, _ = make(t, AlertHook)
        t.weather.fail_next(status, times=None)
        for method in ("get_alert", "claim_alert", "delete_alert"):
            got, error = call(t, hook, method, id, False)
            t.expect(
                error,
                "raises on an error",
                f"The API answered {status}, and `{method}` returned `{got!r:.80}`. Only a 404 means that there is "
                "no such alert; this should raise.",
            )


POP = "session.headers.pop(key, None)"

exercise = Exercise(
    id="alert-hook",
    title="One hook, three methods",
    name="AlertHook",
    text="""
        The night shift looks after the alerts. Write `AlertHook(http_conn_id=...)`, an `HttpHook` with three methods.

        | Method | Request, to `v1/alerts/{id}` | Returns | On 404 |
        |---|---|---|---|
        | `get_alert(id)` | GET | The alert | Returns `None` |
        | `claim_alert(id)` | PATCH, with the JSON `{"notify": {"email": contact}}` | The changed alert | Raises |
        | `delete_alert(id)` | DELETE, answered with 204 and no body | `None` | Returns `None`: it is already gone |

        - `contact` is a setting in the connection's extra, as in `{"contact": "night@parcels.test"}`. No key of the
          extra may be sent as a header.
        - Any other error status code raises.
        - As before: the address comes from the connection, its password goes as a Bearer token even if it has a login,
          every request has a timeout, and the constructor looks nothing up.

        You may copy from `BearerApiHook`, or subclass it. Its `_request` will need a change for this job.
    """,
    starter="""
        import requests
        from airflow.providers.http.hooks.http import HttpHook
        from requests.auth import AuthBase


        class AlertHook(HttpHook):
            def get_alert(self, id):
                raise NotImplementedError

            def claim_alert(self, id):
                raise NotImplementedError

            def delete_alert(self, id):
                raise NotImplementedError
    """,
    hints=(
        "Two things are new. What does `response.json()` do with no body? And a 404 means different things to the "
        "three methods, so who should decide about it: `_request`, or its caller?",
        "End `_request` with `response.json() if response.content else None`. Where a 404 is fine, catch "
        "`requests.HTTPError`, and `raise` again unless `error.response.status_code` is 404. The contact is in the "
        "connection's `extra_dejson`.",
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook
        from requests.auth import AuthBase


        class BearerAuth(AuthBase):
            def __init__(self, token):
                self.token = token

            def __call__(self, request):
                request.headers["Authorization"] = f"Bearer {self.token}"
                return request


        class AlertHook(HttpHook):
            def __init__(self, http_conn_id):
                super().__init__(method="GET", http_conn_id=http_conn_id)

            def get_conn(self, headers=None, extra_options=None):
                connection = self.get_connection(self.http_conn_id)
                session = super().get_conn(headers, extra_options)
                session.auth = BearerAuth(connection.password)
                for key in connection.extra_dejson:
                    session.headers.pop(key, None)
                return session

            def _request(self, method, endpoint, *, missing_ok=False, **options):
                with self.get_conn() as session:
                    url = self.url_from_endpoint(endpoint)
                    route = {"verify": session.verify, "proxies": session.proxies}
                    response = session.request(method, url, timeout=30, **route, **options)
                if missing_ok and response.status_code == 404:
                    return None
                response.raise_for_status()
                return response.json() if response.content else None

            def get_alert(self, id):
                return self._request("GET", f"v1/alerts/{id}", missing_ok=True)

            def claim_alert(self, id):
                contact = self.get_connection(self.http_conn_id).extra_dejson["contact"]
                return self._request("PATCH", f"v1/alerts/{id}", json={"notify": {"email": contact}})

            def delete_alert(self, id):
                self._request("DELETE", f"v1/alerts/{id}", missing_ok=True)
    """,
    why="""
        `_request` knows how to send, and each public method knows what a 404 means to it. Catching `HTTPError` in those
        methods works as well as `missing_ok`, provided that you look at the status code: otherwise an expired token
        reads as "no such alert". Accepting the 404 is what lets a second try of a deleting task succeed.
    """,
    check=check,
    right=[
        Right(
            code="""
            import requests
            from airflow.providers.http.hooks.http import HttpHook

            class AlertHook(HttpHook):
                def send(self, method, id, **options):
                    token = self.get_connection(self.http_conn_id).password
                    response = requests.request(method, self.url_from_endpoint(f"/v1/alerts/{id}"), timeout=(2, 9),
                                                headers={"Authorization": "Bearer " + token}, **options)
                    response.raise_for_status()
                    return response

                def get_alert(self, id):
                    try:
                        return self.send("GET", id).json()
                    except requests.HTTPError as error:
                        if error.response.status_code != 404:
                            raise

                def claim_alert(self, id):
                    extra = self.get_connection(self.http_conn_id).extra_dejson
                    return self.send("PATCH", id, json={"notify": {"email": extra["contact"]}}).json()

                def delete_alert(self, id):
                    if self.get_alert(id):
                        self.send("DELETE", id)
            """
        ),
    ],
    wrong=[
        Wrong("has no body", change={" if response.content else None": ""}),
        Wrong("the extra's `contact`", change={POP: "pass"}),
        Wrong("Remove every key", change={POP: 'session.headers.pop("contact", None)'}),
        Wrong("Nobody will be notified", change={"missing_ok and ": ""}),
        Wrong("Only a 404", change={"response.status_code == 404": "not response.ok"}),
        Wrong("Only a 404", change={"response.status_code == 404": "400 <= response.status_code < 500"}),
        Wrong(
            "`delete_alert` raised",
            change={'"DELETE", f"v1/alerts/{id}", missing_ok=True': '"DELETE", f"v1/alerts/{id}"'},
        ),
        Wrong("It should hold", change={'"email": contact': '"email": "night@parcels.test"'}),
        Wrong("It should hold", change={'"PATCH"': '"GET"'}),
        Wrong("replaces the whole alert", change={'"PATCH"': '"PUT"'}),
        Wrong("counts as false", change={"missing_ok and ": "missing_ok and response and "}),
        Wrong("415", change={"json={": "data={"}),
        Wrong("no read timeout", change={"timeout=30": 'timeout=30 if method == "GET" else None'}),
    ],
)
