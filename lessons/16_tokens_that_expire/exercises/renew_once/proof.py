from hooklab.checking import Right, Wrong

ON_401, REFUSED = "if response.status_code == 401:", "if answer.status_code == 401:"
SEND = "self._send(method, endpoint, BearerAuth(self.token), **options)"
AGAIN = f"{ON_401} self.sign_in() response = {SEND}"
UNLESS_401 = "if response.status_code != 401:\n        return response"
CLIENT = "client = (quote_plus(connection.login), quote_plus(connection.password))"

RIGHT = [
    Right(change={REFUSED: 'if not answer.ok and answer.json()["error"] == "invalid_client":'}),
    Right(change={AGAIN: f"{ON_401}\n    self.token = None\n    self.sign_in()\n    response = {SEND}"}),
    Right(change={CLIENT: "client = None"}),  # HttpHook's session sends the login and password as Basic
    Right(change={CLIENT: "client = (connection.login, connection.password)"}),  # the task does not ask for encoding
    Right(change={"response.raise_for_status()": f"{ON_401}\n    self.token = None\nresponse.raise_for_status()"}),
]
WRONG = [
    Wrong("keeps the token", "The second call", change={"if self.token is None:": "if True:"}),
    Wrong("keeps the token", "The first call", change={"if self.token is None:": "if False:"}),
    Wrong("renews on a 401", "The token expired", change={ON_401: "if False:"}),
    Wrong(
        "renews on a 401",
        "its own second chance",
        change={ON_401: 'if response.status_code == 401 and not hasattr(self, "renewed"):\n    self.renewed = True'},
    ),
    Wrong("renews only once", "refused too, stop", change={ON_401: "while response.status_code == 401:"}),
    Wrong("renews only once", "Only a 401", change={ON_401: "if response.status_code in (401, 403):"}),
    Wrong(
        "sends the same request",
        "both times",
        change={AGAIN: f"{ON_401}\n    self.sign_in()\n    response = {SEND.replace(', **options', '')}"},
    ),
    Wrong("raises other errors", "kept answering 403, and", change={"response.raise_for_status()": "pass"}),
    Wrong("raises other errors", "endpoint answered 503", change={REFUSED: "if not answer.ok:"}),
    Wrong("raises other errors", "endpoint answered 400", change={REFUSED: "if answer.status_code in (400, 401):"}),
    Wrong("raises other errors", "endpoint answered 403", change={REFUSED: "if answer.status_code in (401, 403):"}),
    Wrong(
        "raises other errors",
        "The second try",
        change={AGAIN: f"{ON_401}\n    self.sign_in()\n    response = {SEND}\n    {UNLESS_401}"},
    ),
    Wrong(
        "stops on a failed sign-in",
        "with no retry",
        change={REFUSED: f"if answer.status_code == 503:\n    return self.sign_in()\n{REFUSED}"},
    ),
    Wrong(
        "reads the connection again",
        "you sent the old one",
        change={CLIENT: 'client = vars(self).setdefault("client", (connection.login, connection.password))'},
    ),
    Wrong("stops on a wrong secret", "Raise `WrongSecret`", change={REFUSED: "if False:"}),
    Wrong("names the connection", "which connection", change={"{self.http_conn_id}": "billing"}),
    Wrong("keeps the secret", "the secret itself", change={"was refused.": "was refused: {client}"}),
    Wrong("masks the token", "The first token", change={"mask_secret(self.token)": "pass"}),
    Wrong("returns the response", "should return", change={"return response": "return response.json()"}),
]
