"""OAuth 2: client credentials and rotating refresh tokens (RFC 6749 and 9700), and Bearer tokens (RFC 6750)."""

import base64
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote_plus

from hooklab.practice.api import Api, route
from hooklab.practice.faults import Refusal, control
from hooklab_harness.messages import Reply, Request, json_reply

TOKEN_PATH = "/oauth/token"
SCOPE = "invoices:read"
NO_STORE = {"Cache-Control": "no-store", "Pragma": "no-cache"}
BEARER = 'Bearer realm="billing"'
EXPIRES_IN_STYLES = ("number", "string", "missing")


class OAuth(Api):
    keeps_time = True
    client_id = "parcel-warehouse"
    # Defaults on the class join the state digest only once they are changed.
    expires_in_style = "number"
    grant: tuple[str, ...] = ()  # the refresh tokens since a person last consented; only the last one works

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.client_secret = "cs_" + self.digest("secret")[:24]
        self.old_secrets: list[str] = []
        self.token_lifetime = 3600
        self.issued: list[str] = []  # every access token, in order
        self.valid: list[str] = []
        self.refresh_tokens: list[str] = []  # every refresh token, in order
        self._deadlines: dict[str, float] = {}  # real time, so no part of the state digest: `tick` brings it in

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
            case "refresh_token", token:
                more = {"refresh_token": self._rotate(token)}
            case _:
                raise Refusal(400, "Use client_credentials or refresh_token.", "unsupported_grant_type")
        token = "at_" + self.digest("access", len(self.issued))[:24]
        self.issued.append(token)
        self.valid.append(token)
        self._deadlines[token] = self._clock() + self.token_lifetime
        body = {"access_token": token, "token_type": "Bearer", **self._expires_in(), "scope": SCOPE}
        return json_reply(body | more, headers=NO_STORE)

    def _expires_in(self) -> dict[str, int | str]:
        if self.expires_in_style == "missing":
            return {}
        return {"expires_in": str(self.token_lifetime) if self.expires_in_style == "string" else self.token_lifetime}

    def _rotate(self, token: str) -> str:
        """Trade a refresh token for the next. Reuse revokes the newest too (RFC 9700, 4.14.2)."""
        if token not in self.grant:
            raise Refusal(400, "This refresh token has been revoked, or was never issued.", "invalid_grant")
        if token != self.grant[-1]:
            self.grant = ()
            raise Refusal(400, "This refresh token was used before, so the newest is revoked too.", "invalid_grant")
        return self._extend_grant()

    def _extend_grant(self) -> str:
        token = "rt_" + self.digest("refresh", len(self.refresh_tokens))[:24]
        self.refresh_tokens.append(token)
        self.grant += (token,)
        return token

    @control
    def set_token_lifetime(self, seconds: int) -> None:
        """Make new access tokens last this long, instead of an hour."""
        if type(seconds) is not int or not 1 <= seconds <= 86_400:
            raise ValueError("seconds must be a whole number from 1 to 86400")
        self.token_lifetime = seconds

    @control
    def set_expires_in_style(self, style: str) -> None:
        """Send `expires_in` as a "number" or as a "string", or leave it "missing". Tokens last as long as before."""
        if style not in EXPIRES_IN_STYLES:
            raise ValueError(f"style must be one of: {', '.join(EXPIRES_IN_STYLES)}")
        self.expires_in_style = style

    @control
    def rotate_secret(self, *, with_symbols: bool = False) -> str:
        """Replace the client's secret, and return the new one. Tokens that were issued last out their time.

        A secret `with_symbols` works in Basic only if it is form-encoded first (RFC 6749, 2.3.1).
        """
        self.old_secrets.append(self.client_secret)
        symbols = "+/=" if with_symbols else ""
        self.client_secret = "cs_" + self.digest("secret", self.client_secret)[:24] + symbols
        return self.client_secret

    @control
    def grant_refresh_token(self) -> str:
        """Do what a person's consent does: return a refresh token. It works once, and each use gives the next."""
        self.grant = ()
        return self._extend_grant()
