"""OAuth 2: client credentials and rotating refresh tokens (RFC 6749), and Bearer tokens (RFC 6750)."""

import base64
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote_plus

from hooklab.practice.api import Api, route
from hooklab_audit.harness.faults import control
from hooklab_audit.harness.messages import Refusal, Reply, Request, json_reply

TOKEN_PATH = "/oauth/token"
SCOPE = "invoices:read"
NO_STORE = {"Cache-Control": "no-store", "Pragma": "no-cache"}
BEARER = 'Bearer realm="billing"'


class OAuth(Api):
    keeps_time = True
    client_id = "parcel-warehouse"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.client_secret = "cs_" + self.digest("secret")[:24]
        self.old_secrets: list[str] = []
        self.token_lifetime = 3600
        self.issued: list[str] = []  # every access token, in order
        self.valid: list[str] = []
        self.refresh_tokens: list[str] = []  # only the last one works
        self._deadlines: dict[str, float] = {}  # real time, so no part of the fingerprint: `tick` brings it in

    @property
    def credentials(self) -> dict[str, str]:
        return {"client_secret": self.client_secret}

    @property
    def secrets(self) -> list[str]:
        return [*self.old_secrets, self.client_secret, *self.issued, *self.refresh_tokens]

    @property
    def connections(self) -> dict[str, dict[str, str]]:
        return {"billing": {"login": self.client_id, "password": self.client_secret}}

    def addresses(self, url: str) -> dict[str, str]:
        return {"url": url, "token_url": url + TOKEN_PATH, "client_id": self.client_id}

    def tick(self) -> None:
        now = self._clock()
        self.valid = [token for token in self.valid if now < self._deadlines[token]]

    def age_tokens(self, seconds: float) -> None:
        self._deadlines = {token: self._deadlines[token] - seconds for token in self.valid}
        self.tick()

    def authenticate(self, request: Request) -> None:
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if request.path == TOKEN_PATH:
            if request.method == "POST":
                self._authenticate_client(request, scheme.lower(), secret)
        elif scheme.lower() != "bearer":
            message = f"Send a Bearer token. POST {TOKEN_PATH} gives one."
            raise Refusal(401, message, "unauthorized", {"WWW-Authenticate": BEARER})
        elif self.revoked or secret not in self.valid:
            has_expired = secret in self.issued and not self.revoked
            raise Refusal(401, "The access token has expired." if has_expired else "")

    def _authenticate_client(self, request: Request, scheme: str, secret: str) -> None:
        form = request.form
        if request.media_type != "application/x-www-form-urlencoded" or request.query:
            raise Refusal(400, "Send the fields as a form body, and nothing in the URL.")
        if len(parse_qsl(request.text, keep_blank_values=True)) > len(form):
            raise Refusal(400, "A field was sent more than once.")
        if scheme and form.get("client_secret"):
            raise Refusal(400, "Authenticate in one way: with Basic, or in the form.")
        client = form.get("client_id", ""), form.get("client_secret", "")
        if scheme == "basic":
            with suppress(ValueError):
                user, _, password = base64.b64decode(secret).decode().partition(":")
                client = unquote_plus(user), unquote_plus(password)
        if self.revoked or client != (self.client_id, self.client_secret):
            challenge = {"WWW-Authenticate": 'Basic realm="billing"'}
            raise Refusal(401, "The client id or secret is wrong or missing.", "invalid_client", challenge)

    @route("POST", TOKEN_PATH)
    def issue_token(self, request: Request) -> Reply:
        form, more = request.form, {}
        if not set(form.get("scope", "").split()) <= {SCOPE}:
            raise Refusal(400, f"The only scope is {SCOPE}.", "invalid_scope")
        match form.get("grant_type", ""), form.get("refresh_token", ""):
            case "client_credentials", _:
                pass
            case ("", _) | ("refresh_token", ""):
                raise Refusal(400, "The form needs a grant_type, and a refresh needs its refresh_token.")
            case "refresh_token", token if [token] == self.refresh_tokens[-1:]:
                more = {"refresh_token": self.grant_refresh_token()}
            case "refresh_token", _:
                raise Refusal(400, "This refresh token has been used, or was never issued.", "invalid_grant")
            case _:
                raise Refusal(400, "Use client_credentials or refresh_token.", "unsupported_grant_type")
        token = "at_" + self.digest("access", len(self.issued))[:24]
        self.issued.append(token)
        self.valid.append(token)
        self._deadlines[token] = self._clock() + self.token_lifetime
        body = {"access_token": token, "token_type": "Bearer", "expires_in": self.token_lifetime, "scope": SCOPE}
        return json_reply(body | more, headers=NO_STORE)

    @control
    def set_token_lifetime(self, seconds: int) -> None:
        """Make new access tokens last this long, instead of an hour."""
        if type(seconds) is not int or not 1 <= seconds <= 86_400:
            raise ValueError("seconds must be a whole number from 1 to 86400")
        self.token_lifetime = seconds

    @control
    def rotate_secret(self) -> str:
        """Replace the client's secret, and return the new one. Tokens that were issued last out their time."""
        self.old_secrets.append(self.client_secret)
        self.client_secret = "cs_" + self.digest("secret", self.client_secret)[:24]
        return self.client_secret

    @control
    def grant_refresh_token(self) -> str:
        """Do what a person's consent does: return a refresh token. It works once, and each use gives the next."""
        self.refresh_tokens.append("rt_" + self.digest("refresh", len(self.refresh_tokens))[:24])
        return self.refresh_tokens[-1]
