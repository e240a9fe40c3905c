from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"options.update(verify=session.verify, proxies=session.proxies)": ""}),
    Right(file="overrides_get_conn"),
    Right(
        change={
            "session.auth = BearerAuth(token)": (
                'session.auth = None; session.headers["authorization"] = "bearer " + token'
            )
        }
    ),
    Right(file="urllib_request"),
    Right(file="retries_and_remembers"),
]
WRONG = [
    Wrong("is an HttpHook", "subclass of `HttpHook`", change={"TokenHook(HttpHook)": "TokenHook"}),
    Wrong(
        "does nothing at parse time",
        "at parse time",
        change={"=http_conn_id)": "=http_conn_id); self.token = self.get_connection(self.http_conn_id).password"},
    ),
    Wrong("sends the token", "the word `Basic`", change={'f"Bearer': 'f"Basic'}),
    Wrong(
        "sends the token",
        "no `Authorization` header",
        change={"session.auth = BearerAuth(token)": "pass"},
    ),
    Wrong(
        "sends the token with a login",
        "has a login",
        change={"session.auth = BearerAuth(token)": ('session.headers["Authorization"] = "Bearer " + token')},
    ),
    Wrong("sends the token", "not this connection's password", change={"(token)": '("wx_copied")'}),
    Wrong(
        "sends the token",
        "not this connection's password",
        change={"self.get_connection(self.http_conn_id)": 'self.get_connection("weather_token")'},
    ),
    Wrong(
        "uses the connection's base URL",
        "Take the base URL from",
        change={"self.url_from_endpoint(endpoint)": '"https://api.weather.test/v1/me"'},
    ),
    Wrong(
        "reaches the API",
        "so ask `https://",
        change={
            "self.url_from_endpoint(endpoint)": '"https://" + self.get_connection(self.http_conn_id).host + "/v1/me"'
        },
    ),
    Wrong(
        "uses the connection's port",
        "left the port out",
        change={
            "session.auth = BearerAuth(token)": (
                'session.auth = BearerAuth(token); self.base_url = ":".join(self.base_url.split(":")[:2])'
            )
        },
    ),
    Wrong(
        "sends GET /v1/me",
        "default method",
        file="overrides_get_conn",
        change={'method="GET",': ""},
    ),
    Wrong(
        "runs",
        "unexpected keyword argument 'timeout'",
        change={"session.request(method, url, timeout=30, **options)": 'self.run("v1/me", timeout=30)'},
    ),
    Wrong("has a timeout", "had no timeout", change={", timeout=30": ""}),
    Wrong("has a timeout", "had no timeout", change={"timeout=30": "timeout=(5, None)"}),
    Wrong(
        "has a timeout",
        "had no timeout",
        change={
            ", timeout=30": "",
            "session.auth = BearerAuth(token)": ("session.auth = BearerAuth(token); session.timeout = 30"),
        },
    ),
    Wrong("raises on an error", "should raise", change={"response.raise_for_status()": "pass"}),
    Wrong(
        "raises on an error",
        "answered 404",
        change={"response.raise_for": "response.status_code == 404 or response.raise_for"},
    ),
    Wrong("returns the JSON", "not the parsed", change={"response.json()": "response.text"}),
    Wrong("runs", "Your code raised `AttributeError", change={".password": ".pasword"}),
    Wrong(
        "uses the connection's base URL",
        "went to `https://",
        change={
            "session.auth = BearerAuth(token)": (
                "session.auth = BearerAuth(token)\n"
                "connection = self.get_connection(self.http_conn_id)\n"
                'if not connection.schema and "://" not in connection.host:\n'
                '    self.base_url = self.base_url.replace("http:", "https:")'
            ),
        },
    ),
]
