from hooklab.checking import Right, Wrong

ON_401, REFUSED = "if response.status_code == 401:", "if exchange.status_code == 401:"
SEND = "self._send(method, endpoint, BearerAuth(self.token), **options)"
AGAIN = f"{ON_401} self.sign_in() response = {SEND}"
SEND_OLD = SEND.replace("self.token", "old")
SECOND = "uses the second attempt's result"
UNLESS_401 = "if response.status_code != 401:\n        return response"
CLIENT = "auth = oauth_basic(connection.login, connection.password)"

RIGHT = [
    Right(change={REFUSED: 'if not exchange.ok and exchange.json()["error"] == "invalid_client":'}),
    Right(change={AGAIN: f"{ON_401}\n    self.token = None\n    self.sign_in()\n    response = {SEND}"}),
    # HttpHook's session sends the login and password as Basic
    Right(change={CLIENT: "auth = None", "session.auth = auth": 'options["auth"] = auth'}),
    Right(change={"raise WrongSecret(": 'raise type("Stale", (WrongSecret,), {})('}),
    Right(change={CLIENT: "auth = (connection.login, connection.password)"}),  # the task does not ask for encoding
    Right(change={"response.raise_for_status()": f"{ON_401}\n    self.token = None\nresponse.raise_for_status()"}),
]
WRONG = [
    Wrong("reuses the token", "The second call", change={"if self.token is None:": "if True:"}),
    Wrong("reuses the token", "The first call", change={"if self.token is None:": "if False:"}),
    Wrong("renews after a 401", "The token expired", change={ON_401: "if False:"}),
    Wrong(
        "renews after a 401",
        "its own second attempt",
        change={ON_401: 'if response.status_code == 401 and not hasattr(self, "renewed"):\n    self.renewed = True'},
    ),
    Wrong(SECOND, "raised for the first", change={AGAIN: f"{ON_401}\n    self.sign_in()\n    {SEND}"}),
    Wrong(
        SECOND,
        "returned something else",
        change={AGAIN: f"{ON_401}\n    self.sign_in()\n    {SEND}.raise_for_status()\n    return response"},
    ),
    Wrong(
        "sends the new token",
        "sent the old one again",
        change={AGAIN: f"{ON_401}\n    old = self.token\n    self.sign_in()\n    response = {SEND_OLD}"},
    ),
    Wrong("asks for no needless token", "refused too, stop", change={ON_401: "while response.status_code == 401:"}),
    Wrong("asks for no needless token", "Only a 401", change={ON_401: "if response.status_code in (401, 403):"}),
    Wrong(
        "repeats the same request",
        "both times",
        change={AGAIN: f"{ON_401}\n    self.sign_in()\n    response = {SEND.replace(', **options', '')}"},
    ),
    Wrong(
        "raises HTTPError on other errors", "kept returning 403, and", change={"response.raise_for_status()": "pass"}
    ),
    Wrong("raises HTTPError on other errors", "endpoint returned 503", change={REFUSED: "if not exchange.ok:"}),
    Wrong(
        "raises HTTPError on other errors",
        "endpoint returned 400",
        change={REFUSED: "if exchange.status_code in (400, 401):"},
    ),
    Wrong(
        "raises HTTPError on other errors",
        "endpoint returned 403",
        change={REFUSED: "if exchange.status_code in (401, 403):"},
    ),
    Wrong(
        "raises HTTPError on other errors",
        "The second attempt after",
        change={AGAIN: f"{ON_401}\n    self.sign_in()\n    response = {SEND}\n    {UNLESS_401}"},
    ),
    Wrong(
        "does not retry the token request",
        "with no retry",
        change={REFUSED: f"if exchange.status_code == 503:\n    return self.sign_in()\n{REFUSED}"},
    ),
    Wrong(
        "reads the connection again",
        "you sent the old one",
        change={CLIENT: 'auth = vars(self).setdefault("client", (connection.login, connection.password))'},
    ),
    Wrong("raises WrongSecret", "Raise `WrongSecret`", change={REFUSED: "if False:"}),
    Wrong("names the connection", "which connection", change={"{self.http_conn_id}": "billing"}),
    Wrong("hides the secret", "the secret itself", change={"or secret in": "or secret {connection.password} in"}),
    Wrong("masks the token", "The first token", change={"mask_secret(self.token)": "pass"}),
    Wrong("returns a Response object", "should return", change={"return response": "return response.json()"}),
]
