from urllib.parse import urlsplit

from hooklab.checking import Exercise, Right, Wrong

from ._hooks import expect_bearer, expect_timeouts, quietly, token_connection


def make(t, TokenHook, **fields):
    """A hook on a new connection, in a new scenario."""
    t.fresh()
    t.connection("weather_token", schema="https", host=t.host("weather"), password=t.word())  # another account's
    conn_id = token_connection(t, **fields)
    return quietly(t, lambda: TokenHook(http_conn_id=conn_id))


def described(fields):
    return ", ".join(f"{name} `{fields[name]}`" for name in ("schema", "host", "port") if fields.get(name))


def expect_whoami(t, TokenHook, address, **fields):
    hook = make(t, TokenHook, **fields)
    got, error = t.attempt(hook.whoami)
    if error and not t.wire:
        t.fail(
            "reaches the API",
            f"On a connection with {described(fields)}, `whoami()` raised before any request arrived: "
            f"`{type(error).__name__}: {str(error).replace('`', ''):.200}`. It should ask `{address}/v1/me`.",
        )
    t.expect(t.wire, "asks the service", "`whoami()` sent no request. It should send `GET /v1/me`.")
    for sent in t.wire:
        url = urlsplit(sent.request.url)
        t.expect(
            f"{url.scheme}://{url.netloc}".removesuffix(":443").removesuffix(":80") == address,
            "uses the connection's address",
            f"The connection has {described(fields)}, and your request went to `{sent.request.url}`. "
            "Take the address from the connection, as `url_from_endpoint` does.",
        )
    last = t.wire[-1].request
    t.expect(
        any((sent.request.method, sent.request.path) == ("GET", "/v1/me") for sent in t.wire),
        "sends GET /v1/me",
        f"Your hook sent `{last.method} {last.path}`, and it should send `GET /v1/me`."
        + " POST is the default method of `HttpHook`." * (last.method == "POST"),
    )
    expect_bearer(t, has_login="login" in fields)
    if error:
        raise error
    wanted = t.weather.me(last)
    t.expect(got == wanted, "returns the JSON", f"`whoami()` returned `{got!r:.100}`, not the parsed `{wanted}`.")
    expect_timeouts(t, "whoami()")


def check(t, TokenHook):
    t.expect_http_hook(TokenHook, "TokenHook")
    host, local = t.host("weather"), urlsplit(t.url("weather"))
    for login in ({}, {"login": t.word()}):
        expect_whoami(t, TokenHook, f"https://{host}", schema="https", host=host, **login)
        expect_whoami(t, TokenHook, f"https://{host}", schema=None, host=f"https://{host}", **login)
    expect_whoami(t, TokenHook, f"http://{host}", schema="http", host=host)

    # This host refuses every unusual port, so a request that arrives has dropped it. Asking here first keeps such
    # a hook from sending the token to whatever listens on this machine's port 80.
    for fields in (
        {"schema": "http", "host": host, "port": local.port},
        {"schema": None, "host": f"http://{host}", "port": local.port},
        {"schema": None, "host": f"http://{host}:{local.port}"},
    ):
        t.attempt(make(t, TokenHook, **fields).whoami)
        t.expect(
            not t.wire,
            "uses the connection's port",
            f"The connection has {described(fields)}, and your request left the port out. Use `url_from_endpoint`.",
        )
    expect_whoami(t, TokenHook, local.geturl(), schema="http", host=local.hostname, port=local.port, login=t.word())
    expect_whoami(t, TokenHook, local.geturl(), schema=None, host=f"http://{local.hostname}", port=local.port)
    expect_whoami(t, TokenHook, local.geturl(), schema=None, host=local.geturl())

    for status in (400, 401, 403, 404, 429, 500, 503):
        hook = make(t, TokenHook)
        t.weather.fail_next(status, times=None)
        got, error = t.attempt(hook.whoami)
        t.expect(
            error,
            "raises on an error",
            f"The API answered {status}, and `whoami()` returned `{got!r:.80}`. An error status code should raise.",
        )


SEND = 'session.get(self.url_from_endpoint("v1/me"), timeout=30, **route)'
URL = 'self.url_from_endpoint("v1/me")'
AUTH = "session.auth = BearerAuth(connection.password)"
LOOK = "self.get_connection(self.http_conn_id)"

exercise = Exercise(
    id="bearer-hook",
    title="A hook that sends a token",
    name="TokenHook",
    text="""
        Write `TokenHook`, an `HttpHook` that is made with `TokenHook(http_conn_id=...)`.

        - `whoami()` returns the parsed JSON of `GET /v1/me`.
        - The address comes from the connection: its schema, host and port, read as `HttpHook` reads them. So the host
          may also be a full URL.
        - The connection's password goes as a Bearer token, also when the connection has a login.
        - The constructor looks nothing up.
        - The request has a finite read timeout, set in any way you like.
        - An error status code raises.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook
        from requests.auth import AuthBase


        class TokenHook(HttpHook):
            def __init__(self, http_conn_id):
                raise NotImplementedError

            def whoami(self):
                raise NotImplementedError
    """,
    hints=(
        "The last three cells did this from outside, with `plain`. Inside the class, that is `self`. They left one "
        "rule out: what does a session do about a 401?",
        "In `whoami`, take `session = self.get_conn()`, and set its `auth` from the password of "
        "`self.get_connection(self.http_conn_id)`. Send with `timeout=`, then call `raise_for_status()`.",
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


        class TokenHook(HttpHook):
            def __init__(self, http_conn_id):
                super().__init__(method="GET", http_conn_id=http_conn_id)

            def get_conn(self, headers=None, extra_options=None):
                connection = self.get_connection(self.http_conn_id)
                session = super().get_conn(headers, extra_options)
                session.auth = BearerAuth(connection.password)
                return session

            def whoami(self):
                with self.get_conn() as session:
                    route = {"verify": session.verify, "proxies": session.proxies}
                    response = session.get(self.url_from_endpoint("v1/me"), timeout=30, **route)
                response.raise_for_status()
                return response.json()
    """,
    why="""
        Setting `auth` inside `whoami` passes too. Setting it in `get_conn` serves every method that you add later, and
        the inherited `run` as well, because `run` gets its session there. The address is left to `HttpHook`, which
        already knows how to join a schema, a host and a port. `route` was not asked for; the next section says why it
        is there.
    """,
    check=check,
    right=[
        Right(change={", **route": ""}),
        Right(change={SEND: 'self.run("/v1/me", extra_options={"timeout": (3, 600)})'}),
        Right(change={AUTH: 'session.auth = None; session.headers["authorization"] = "bearer " + connection.password'}),
        Right(
            code="""
            import json, urllib.request
            from airflow.providers.http.hooks.http import HttpHook

            class TokenHook(HttpHook):
                def whoami(self):
                    headers = {"Authorization": "Bearer " + self.get_connection(self.http_conn_id).password}
                    request = urllib.request.Request(self.url_from_endpoint("v1/me"), headers=headers)
                    with urllib.request.urlopen(request, timeout=5) as response:
                        return json.load(response)
            """
        ),
        Right(
            code="""
            import tenacity
            from airflow.providers.http.hooks.http import HttpHook

            class TokenHook(HttpHook):
                account = None

                def __init__(self, *, http_conn_id):
                    super().__init__("GET", http_conn_id)

                def whoami(self):
                    token = self.get_connection(self.http_conn_id).password

                    def sign(request):
                        request.headers["Authorization"] = f"Bearer {token}"
                        return request

                    retry = {"stop": tenacity.stop_after_attempt(2), "wait": tenacity.wait_fixed(5)}
                    self.account = self.account or self.run_with_advanced_retry(
                        retry, "v1/me", auth=sign, extra_options={"timeout": 9}
                    ).json()
                    return self.account
            """
        ),
    ],
    wrong=[
        Wrong("subclass of `HttpHook`", change={"TokenHook(HttpHook)": "TokenHook"}),
        Wrong("at parse time", change={"=http_conn_id)": f"=http_conn_id); self.token = {LOOK}.password"}),
        Wrong("the word `Basic`", change={'f"Bearer ': 'f"Basic '}),
        Wrong("no `Authorization` header", change={AUTH: "pass"}),
        Wrong("has a login", change={AUTH: 'session.headers["Authorization"] = "Bearer " + connection.password'}),
        Wrong("not this connection's password", change={"(connection.password)": '("wx_copied")'}),
        Wrong("not this connection's password", change={LOOK: 'self.get_connection("weather_token")'}),
        Wrong("Take the address from", change={URL: '"https://api.weather.test/v1/me"'}),
        Wrong("before any request arrived", change={URL: f'"https://" + {LOOK}.host + "/v1/me"'}),
        Wrong("left the port out", change={AUTH: AUTH + '; self.base_url = ":".join(self.base_url.split(":")[:2])'}),
        Wrong("default method", change={'method="GET", ': "", SEND: 'self.run("v1/me")'}),
        Wrong("unexpected keyword argument 'timeout'", change={SEND: 'self.run("v1/me", timeout=30)'}),
        Wrong("no read timeout", change={", timeout=30": ""}),
        Wrong("no read timeout", change={"timeout=30": "timeout=(5, None)"}),
        Wrong("no read timeout", change={", timeout=30": "", AUTH: AUTH + "; session.timeout = 30"}),
        Wrong("should raise", change={"response.raise_for_status()": "pass"}),
        Wrong("answered 404", change={"response.raise_for": "response.status_code == 404 or response.raise_for"}),
        Wrong("not the parsed", change={"response.json()": "response.text"}),
    ],
)
