"""How a request proves who sends it."""

from __future__ import annotations

import base64
import hashlib
import hmac
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar
from urllib.parse import urlencode, urlsplit

from hooklab.drills.styles import Style
from hooklab.practice.api import basic
from hooklab.practice.faults import Refusal
from hooklab_harness.messages import Reply, Request, json_reply

if TYPE_CHECKING:
    from hooklab.drills.api import DrillApi

TOKEN_PATH = "/oauth/token"
NO_REDIRECTS = "session.max_redirects = 0  # a redirect could take credentials elsewhere"


class Authentication(Style, ABC):
    login: ClassVar[str] = ""  # the name of the credential in the connection's login, if there is one
    password: ClassVar[str] = "api_key"
    lesson = ("05", "A custom hook")
    # The model answer's code: in the constructor, before the session, with it, more methods, and after an ApiError.
    state: ClassVar[str] = ""
    headers: ClassVar[str] = ""  # the argument of `get_conn`
    reads: ClassVar[str] = "key = self.get_connection(self.http_conn_id).password"
    applies: ClassVar[str]
    methods: ClassVar[str] = ""
    on_error: ClassVar[str] = ""

    @abstractmethod
    def signed(self, api: DrillApi, request: Request) -> Request:
        """The request as a client must send it."""

    def verify(self, api: DrillApi, request: Request) -> None:
        """Raise a Refusal, unless the request has the headers that `signed` adds."""
        for name, value in self.signed(api, Request(request.method, request.url)).headers.items():
            if request.headers.get(name) != value:
                problem = "is not valid" if name in request.headers else "is missing"
                raise Refusal(401, f"The {name.title()} header {problem}.")

    def intercept(self, api: DrillApi, request: Request) -> Reply | None:
        """The response, if the request is for an endpoint of this style's own."""
        return None


def _with(request: Request, headers: dict[str, str]) -> Request:
    return replace(request, headers=request.headers | {name.lower(): value for name, value in headers.items()})


class Bearer(Authentication):
    docs = "Send your API key with every request, as a Bearer token in the `Authorization` header."
    hint = "The key is the connection's password. Send the header `Authorization: Bearer <key>`."
    headers = '{"Authorization": f"Bearer {key}"}'
    applies = "session.auth = lambda request: request  # so no .netrc replaces the header"

    def signed(self, api: DrillApi, request: Request) -> Request:
        return _with(request, {"Authorization": f"Bearer {api.password}"})


class KeyHeader(Authentication):
    docs = "Send your API key with every request, in the `{{ s.header }}` header. Put nothing in front of the key."
    hint = 'The key is the connection\'s password. Set `session.headers["{{ s.header }}"]` to it.'
    headers = '{"{{ s.header }}": key}'
    applies = NO_REDIRECTS

    @property
    def header(self) -> str:
        return self.drill.pick("key header", ("X-Api-Key", "Api-Token", f"X-{self.drill.subject.vendor}-Key"))

    def signed(self, api: DrillApi, request: Request) -> Request:
        return _with(request, {self.header: api.password})


class KeyAsUser(Authentication):
    docs = "The API uses HTTP Basic authentication. Give your API key as the user name, and leave the password empty."
    hint = 'The key is the connection\'s password, but the API wants it as the user name: `session.auth = (key, "")`.'
    lesson = ("01", "Authentication: Bearer and Basic")
    applies = 'session.auth = (key, "")'

    def signed(self, api: DrillApi, request: Request) -> Request:
        return _with(request, {"Authorization": basic(api.password, "")})


class KeyInQuery(Authentication):
    is_hard = True
    docs = """Send your API key with every request, in the query parameter `{{ s.parameter }}`. We never put your key
        into a response, so add it to any URL that we give you. Keep such URLs out of your logs."""
    hint = 'Set `session.params = {"{{ s.parameter }}": key}`. An exception from `requests` may quote the URL.'
    lesson = ("01", "Query parameters")
    applies = 'session.params = {"{{ s.parameter }}": key}'

    @property
    def parameter(self) -> str:
        return self.drill.pick("key parameter", ("api_key", "apikey", "access_key"))

    def signed(self, api: DrillApi, request: Request) -> Request:
        query = urlencode(request.query | {self.parameter: api.password})
        return replace(request, url=f"{request.url.partition('?')[0]}?{query}")

    def verify(self, api: DrillApi, request: Request) -> None:
        if request.query.get(self.parameter) != api.password:
            raise Refusal(401, f"The query parameter {self.parameter} is missing or not valid.")


class Signature(Authentication):
    is_hard = True
    login, password = "key_id", "secret"
    tolerance = 30  # seconds
    docs = """You sign every request with your secret, and never send the secret itself. Send three headers:

        | Header | Value |
        |---|---|
        | `X-Key-Id` | Your key id |
        | `X-Timestamp` | The Unix time, in whole seconds. We refuse one that is over {{ s.tolerance }} seconds off |
        | `X-Signature` | The HMAC-SHA256 of the message below, with your secret as the key, in lower-case hex |

        The message is four parts, joined by `\\n`, with nothing at the end: the timestamp; the method; the path with
        its query string, exactly as you send them, from the first `/` on; and the body, exactly as you send it, which
        may be empty. The samples on this page are signed with the secret `YOUR_SECRET`."""
    hint = """Sign in an auth class, whose `__call__` gets the finished request, with `request.path_url` and
        `request.body`. It runs for every attempt, so a retry gets a new timestamp."""
    lesson = ("20", "Signed requests with HMAC")
    helpers = """
        class SignatureAuth(AuthBase):
            def __init__(self, key_id, secret):
                self.key_id = key_id
                self.secret = secret

            def __call__(self, request):
                timestamp = str(int(time.time()))
                body = request.body or b""
                message = f"{timestamp}\\n{request.method}\\n{request.path_url}\\n".encode()
                message += body.encode() if isinstance(body, str) else body
                signature = hmac.new(self.secret.encode(), message, "sha256")
                request.headers["X-Key-Id"] = self.key_id
                request.headers["X-Timestamp"] = timestamp
                request.headers["X-Signature"] = signature.hexdigest()
                return request"""
    reads = "connection = self.get_connection(self.http_conn_id)"
    applies = f"session.auth = SignatureAuth(connection.login, connection.password)\n{NO_REDIRECTS}"

    def signed(self, api: DrillApi, request: Request) -> Request:
        timestamp = str(int(api.now()))
        signature = self._signature(api, request, timestamp)
        return _with(request, {"X-Key-Id": api.login, "X-Timestamp": timestamp, "X-Signature": signature})

    def verify(self, api: DrillApi, request: Request) -> None:
        timestamp = request.headers.get("x-timestamp", "")
        if request.headers.get("x-key-id") != api.login:
            raise Refusal(401, "The X-Key-Id header is missing or not valid.")
        if not timestamp.isdecimal() or abs(float(timestamp) - api.now()) > self.tolerance:
            raise Refusal(401, f"X-Timestamp must be whole seconds, and within {self.tolerance} seconds of now.")
        if request.headers.get("x-signature") != self._signature(api, request, timestamp):
            raise Refusal(401, "The X-Signature header does not match this request.")

    def _signature(self, api: DrillApi, request: Request, timestamp: str) -> str:
        query = urlsplit(request.url).query
        target = f"{request.path}?{query}" if query else request.path
        message = f"{timestamp}\n{request.method}\n{target}\n".encode() + request.body
        return hmac.new(api.password.encode(), message, hashlib.sha256).hexdigest()


class OAuthWithAudience(Authentication):
    is_hard = True
    login, password = "client_id", "client_secret"
    lifetime = 600  # seconds
    in_form = False
    docs = """The API uses OAuth 2 client credentials. Get an access token with a `POST` to `/oauth/token`. Send a form
        with `grant_type=client_credentials`{% if s.in_form %}, your `client_id` and your `client_secret`. That endpoint
        does not take Basic authentication{% else %} and `audience={{ s.audience }}`, with your client id and client
        secret as Basic authentication{% endif %}.

        Send the token with each request to the API, as a Bearer token. It expires after `expires_in` seconds, and then
        gets a `401`. Reuse a token until then: do not ask for a new one for each request.

        The token endpoint has its own errors: a `400` or a `401`, with `error` and `error_description` in the body. It
        refuses a client whose credentials have been revoked. Do not retry those errors."""
    hint = """Keep the token, and the time at which it expires, in the hook. Before each request, get a new one if that
        time is near. The connection has a login, so set `session.auth`, or Basic replaces your header."""
    lesson = ("16", "A hook that renews its token")
    helpers = """
        class BearerAuth(AuthBase):
            def __init__(self, token):
                self.token = token

            def __call__(self, request):
                request.headers["Authorization"] = f"Bearer {self.token}"
                return request"""
    state = """
        self._token = None
        self._renew_at = 0"""
    reads = """
        if self._token is None or time.monotonic() >= self._renew_at:
            self._get_token()"""
    applies = "session.auth = BearerAuth(self._token)"
    on_error = """
        if error.status_code == 401 and self._token and attempt < ATTEMPTS:
            self._token = None  # it has ended early, so get another
            continue"""
    methods = """
        def _get_token(self):
            form = {"grant_type": "client_credentials"}
        {%- if s.in_form %}
            connection = self.get_connection(self.http_conn_id)
            form.update(client_id=connection.login, client_secret=connection.password)
            with self.get_conn() as session:
                session.auth = None
                session.max_redirects = 0  # a redirect could take the form elsewhere
        {%- else %}
            form["audience"] = "{{ s.audience }}"
            with self.get_conn() as session:  # it sends the login and password as Basic
        {%- endif %}
                url = self.url_from_endpoint("oauth/token")
                options = {"verify": session.verify, "proxies": session.proxies}
                response = session.post(url, data=form, timeout=30, **options)
            if not response.ok:
                raise ApiError(response)
            self._token = response.json()["access_token"]
            mask_secret(self._token)
            self._renew_at = time.monotonic() + response.json()["expires_in"] - 60"""

    @property
    def audience(self) -> str:
        return f"{self.drill.subject.vendor.lower()}-api"

    def token_request(self, api: DrillApi) -> Request:
        form = {"grant_type": "client_credentials"}
        headers = {"content-type": "application/x-www-form-urlencoded"}
        if self.in_form:
            form |= {"client_id": api.login, "client_secret": api.password}
        else:
            form["audience"], headers["authorization"] = self.audience, basic(api.login, api.password)
        return Request("POST", f"https://{api.host}{TOKEN_PATH}", headers, urlencode(form).encode())

    def signed(self, api: DrillApi, request: Request) -> Request:
        if not api.tokens:
            api.respond(self.token_request(api))
        return _with(request, {"Authorization": f"Bearer {list(api.tokens)[-1]}"})

    def verify(self, api: DrillApi, request: Request) -> None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or token not in api.tokens:
            raise Refusal(401, "The Authorization header must hold an access token, after the word Bearer.")
        if api.now() >= api.tokens[token]:
            raise Refusal(401, "The access token has expired.")

    def intercept(self, api: DrillApi, request: Request) -> Reply | None:
        if request.path != TOKEN_PATH:
            return None
        wanted, form = self.token_request(api), request.form
        if request.method != "POST" or form.get("grant_type") != "client_credentials":
            return _token_error(400, "unsupported_grant_type", "POST a form with grant_type=client_credentials.")
        is_client = all(form.get(name) == wanted.form[name] for name in wanted.form if name.startswith("client_"))
        has_basic = self.in_form or request.headers.get("authorization") == wanted.headers["authorization"]
        if api.revoked or not (is_client and has_basic):
            return _token_error(401, "invalid_client", "The client id or secret is wrong, or is in the wrong place.")
        if not self.in_form and form.get("audience") != self.audience:
            return _token_error(400, "invalid_request", "The audience is missing or unknown.")
        token = base64.urlsafe_b64encode(bytes.fromhex(api.digest("token", len(api.tokens))[:36])).decode()
        api.tokens[token] = api.now() + self.lifetime
        return json_reply({"access_token": token, "token_type": "Bearer", "expires_in": self.lifetime})


class OAuthInForm(OAuthWithAudience):
    in_form = True


def _token_error(status: int, code: str, description: str) -> Reply:
    return json_reply({"error": code, "error_description": description}, status)
