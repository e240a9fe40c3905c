"""A base class for the hook of any JSON API."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, quote_plus, urlsplit

import requests
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import ObjectStoragePath
from airflow.sdk.log import mask_secret
from urllib3.exceptions import ConnectTimeoutError

from hooklab_provider import Json
from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks import downloads, responses, retries
from hooklab_provider.hooks.credentials import Credentials
from hooklab_provider.hooks.masking import masked, masking_errors, secrets_in
from hooklab_provider.hooks.pagination import LinkHeader, Page, Pagination, walk
from hooklab_provider.hooks.sessions import DEFAULT_TIMEOUT, OriginSession, address, options_in, origin


@dataclass(frozen=True)
class Complaint:
    """An error as an API reported it. Give every part whole: the hook masks it first, and only then shortens it."""

    message: str
    code: str = ""
    advice: str = ""
    details: Json = field(default_factory=dict)


@dataclass
class _State:
    """What a hook gathers as it is used. A copy of the hook starts without it."""

    lock: threading.RLock = field(default_factory=threading.RLock)
    connection: Any = None
    options: Json = field(default_factory=dict)
    sessions: dict[tuple[str, bool], requests.Session] = field(default_factory=dict)
    credentials: Credentials | None = None
    renew_at: float = math.inf
    secrets: set[str] = field(default_factory=set)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _State, ()


class JsonApiHook(HttpHook):
    """One session, timeouts, safe retries, credentials that renew themselves, and errors that hold no secret.

    Use it as it is, or override `sign_in`, `complaint`, `asked_wait`, `default_url` and `may_repeat`.
    Threads may share one.

    :param http_conn_id: a connection of the hook's own type, or a plain HTTP one.
    :param timeout: seconds to wait for a connection and for each read. Default: the connection's `timeout`, or 30.
    :param attempts: how many times a request may be sent.
    :param decimals: read a number with a fraction as a Decimal, which keeps every digit, in place of a float.
    :param method: the method that `run` uses.
    :param arguments: HttpHook's other arguments, such as `adapter`. An `auth_type` takes the place of `sign_in`.
    """

    signed_out_statuses = frozenset({401})  # the status codes that new credentials might fix

    def __init__(
        self,
        http_conn_id: str | None = None,
        *,
        timeout: float | None = None,
        attempts: int = 5,
        decimals: bool = False,
        method: str = "GET",
        **arguments: Any,
    ) -> None:
        super().__init__(method=method, http_conn_id=http_conn_id or self.default_conn_name, **arguments)
        self.timeout = timeout
        self.attempts = attempts
        self.decimals = decimals
        self._has_auth_type = arguments.get("auth_type") is not None
        self._state = _State()
        if adapter := self.keep_alive_adapter:  # it leaves these out of a copy of itself, and the copy then fails
            adapter.__attrs__ = [*adapter.__attrs__, "__attrs__", "socket_options"]

    # What a subclass may override

    def sign_in(self, connection: Any) -> Credentials:
        """Make the credentials for this connection.

        It is called before the first request, shortly before the credentials expire, and after the API refuses them.
        """
        if connection.login:
            return Credentials.basic(connection.login, connection.password or "")
        return Credentials.bearer(connection.password.strip()) if connection.password else Credentials({})

    def complaint(self, response: requests.Response, body: Json) -> Complaint | None:
        """The error that a JSON object reports, if it reports one. It is asked about successes too."""
        return None

    def asked_wait(self, response: requests.Response, body: Json) -> float | None:
        """The seconds to wait, if this response means "not now" in the API's own way. It is asked about successes too.

        The request is then sent again, even a write. `body` is empty if the response is not a JSON object.
        """
        return None

    def default_url(self, extra: Json) -> str:
        """The API's address, for a connection that has no host."""
        raise ValueError(f"The connection {self.http_conn_id!r} needs a host.")

    def may_repeat(self, error: BaseException, safe: bool) -> bool:
        """Whether a request that failed this way is worth sending again, and may be."""
        if isinstance(error, ApiError):
            turned_away = error.turned_away or error.status in retries.TURNED_AWAY
            return turned_away or (safe and error.status in retries.IN_DOUBT)
        if not isinstance(error, retries.NO_RESPONSE) or isinstance(error, requests.exceptions.SSLError):
            return False
        reason = getattr(error.args[0], "reason", None) if error.args else None
        return safe or isinstance(reason, ConnectTimeoutError)  # which means that nothing was sent

    # What a subclass, or anyone, may call

    def request(self, method: str, endpoint: str, **options: Any) -> Any:
        """Like `send`, but returns the JSON of the answer, or None if it has no body."""
        return self._exchange(method.upper(), endpoint, wants_json=True, **options)[1]

    def send(self, method: str, endpoint: str, **options: Any) -> requests.Response:
        """Send one request, with retries, and return the whole successful response.

        :param endpoint: a path under the connection's address, or a full URL.
        :param safe: doing the work twice does no harm. By default only GET, HEAD and OPTIONS are safe.
        :param signed_in: if False, send no credentials. Only then may a URL lead to another origin.
        :param options: for requests, such as `params`, `json`, `headers` or `stream`.
        """
        return self._exchange(method.upper(), endpoint, wants_json=False, **options)[0]

    def parsed(self, response: requests.Response) -> Any:
        """A response's JSON, as `request` reads it. Use it in place of `response.json()`."""
        return responses.parsed(response, self.decimals)

    def paginate(self, endpoint: str, style: Pagination, records: str = "", **options: Any) -> Iterator[Any]:
        """Every record of a list. A page is fetched only when it is needed.

        :param style: one of the classes in pagination.py.
        :param records: the path of the list in a page's JSON, such as "data". By default the page is the list.
        :param options: `method`, which is GET by default, and those of `send`.
        """
        for page in self.pages(endpoint, style, records, **options):
            yield from page.records

    def pages(
        self, endpoint: str, style: Pagination, records: str = "", method: str = "GET", **options: Any
    ) -> Iterator[Page]:
        """Like `paginate`, but yields each page, with its `response`, `body` and `records`."""

        def fetch(url: str, page_options: Json) -> Page:
            return Page(*self._exchange(method.upper(), url, wants_json=False, **page_options), records)

        yield from walk(fetch, self.url_from_endpoint(endpoint), style, options)

    def link_pages(self, endpoint: str, **options: Any) -> Iterator[requests.Response]:
        """The response of each page of a list whose Link header names the next."""
        return (page.response for page in self.pages(endpoint, LinkHeader(), **options))

    def download(self, endpoint: str, target: ObjectStoragePath, size: int | None = None) -> None:
        """Stream a path or a URL to `target`, which gets the whole file or is left as it was.

        :param size: the number of bytes to expect, compressed or not, if the API has said.
        """
        url = self.url_from_endpoint(endpoint)
        signed_in = origin(url) == origin(self.base_url)
        if not signed_in:
            self.keep_secret(urlsplit(url).query)  # a signed URL is its own credential
        headers = {"Accept-Encoding": "gzip"}  # whose end can be checked
        with self.send("GET", url, signed_in=signed_in, headers=headers, stream=True, allow_redirects=True) as response:
            downloads.save(response, target, size)

    def client_credentials(
        self, endpoint: str, client_id: str, secret: str, *, in_form: bool = False, fields: Json | None = None
    ) -> Credentials:
        """Get a token by OAuth's client credentials grant. Call it from `sign_in`.

        :param in_form: send the id and the secret in the form, in place of a Basic header.
        :param fields: more of the form, such as `scope` or `audience`. Empty ones are left out.
        """
        self.keep_secret(secret)
        form = {"grant_type": "client_credentials"} | {name: value for name, value in (fields or {}).items() if value}
        if in_form:
            form |= {"client_id": client_id, "client_secret": secret}
        basic = None if in_form else (quote_plus(client_id), quote_plus(secret))  # RFC 6749, 2.3.1
        response = self.send("POST", endpoint, data=form, auth=basic, signed_in=False, safe=True)
        try:
            reply = self.parsed(response)
        except ValueError:
            reply = None  # `request` would quote the body in its error, and the body may hold a token
        return Credentials.from_token_reply(reply)

    def required(self, value: str | None, what: str) -> str:
        """A field of the connection, without the spaces that pasting adds. Raises if it cannot be a credential."""
        value = (value or "").strip()
        if not (value and value.isascii() and value.isprintable()):
            raise ValueError(f"The connection {self.http_conn_id!r} needs {what}, on one line.")
        return value

    def keep_secret(self, secret: str | None) -> None:
        """Hide this text in logs and errors. The password and the credentials' headers are hidden already."""
        if secret := (secret or "").strip():
            spellings = {secret, quote_plus(secret)}  # a form or a URL holds the second
            self._state.secrets = self._state.secrets | spellings  # a new set: another thread may be reading the old
            for spelling in spellings:
                mask_secret(spelling)

    def try_connection(self, call: Callable[[], str]) -> tuple[bool, str]:
        """What `test_connection` must return, from a cheap call that describes its success."""
        try:
            return True, call()
        except Exception as error:
            return False, str(error)

    # HttpHook's methods, so that `run` and HttpOperator work too

    def get_conn(self, headers: Json | None = None, extra_options: Json | None = None) -> requests.Session:
        """The hook's session, or a new one if given settings. It holds none of the connection's extras as headers."""
        url = self.url_from_endpoint("")
        self.merged_extra = self._state.options | options_in(extra_options or {})
        if not headers and not extra_options:
            return self._session(url, signed_in=True)
        session = self._new_session(url, self.merged_extra, signed_in=True)
        session.headers.update(headers or {})
        return session

    def check_response(self, response: requests.Response) -> None:
        with masking_errors(self._known_secrets):  # the traceback quotes the URL
            super().check_response(response)

    def url_from_endpoint(self, endpoint: str | None) -> str:
        with self._state.lock:
            if self._state.connection is None:
                self._read_connection()
        if endpoint and endpoint.lower().startswith(("http://", "https://")):
            return endpoint
        return f"{self.base_url}/{(endpoint or '').lstrip('/')}"

    # The connection, its sessions and its credentials

    def _read_connection(self) -> None:
        state, connection = self._state, self.get_connection(self.http_conn_id)
        url = address(connection) if connection.host else self.default_url(connection.extra_dejson)
        options = {"timeout": DEFAULT_TIMEOUT} | options_in(connection.extra_dejson)
        options |= options_in({"timeout": self.timeout})
        if (url, options) != (self.base_url, state.options):
            state.sessions.clear()
        self.base_url, state.options, state.connection = url, options, connection
        self.keep_secret(connection.password)

    def _known_secrets(self) -> set[str]:
        return self._state.secrets

    def _session(self, url: str, signed_in: bool) -> requests.Session:
        if signed_in and origin(url) != origin(self.base_url):
            raise ValueError(
                f"The credentials of the connection {self.http_conn_id!r} are for {origin(self.base_url)}, so the hook "
                f"will not send them to {origin(url)}."
            )
        with self._state.lock:
            sessions, key = self._state.sessions, (origin(url), signed_in)
            if key not in sessions:
                sessions[key] = self._new_session(url, self._state.options, signed_in)
            return sessions[key]

    def _new_session(self, url: str, options: Json, signed_in: bool) -> requests.Session:
        def credentials() -> Credentials:
            current = self._credentials() if signed_in else Credentials({})
            return current if origin(url) == origin(self.base_url) else Credentials({})  # the host may have been edited

        session = OriginSession(url, options, credentials, self._known_secrets)
        if signed_in and self._has_auth_type:
            login, password = self._state.connection.login, self._state.connection.password
            session.auth = self.auth_type(login, password) if login else self.auth_type()
        session.headers.update(self.default_headers)
        if adapter := self.adapter or self.keep_alive_adapter:
            session.mount("https://", adapter)
            session.mount("http://", adapter)
        return session

    def _credentials(self, refused: Credentials | None = None) -> Credentials:
        """The current credentials, renewed first if they are about to expire or are the `refused` ones."""
        state = self._state
        with state.lock:  # threads that are refused together renew once
            if state.credentials is None or state.credentials is refused or time.monotonic() >= state.renew_at:
                if state.connection is None or state.credentials is not None:
                    self._read_connection()  # again, since its secret may have been rotated
                asked_at = time.monotonic()
                fresh = Credentials({}) if self._has_auth_type else self.sign_in(state.connection)
                for value in (*fresh.headers.values(), *fresh.query.values()):
                    self.keep_secret(value.split(" ", 1)[-1])  # without a scheme such as Bearer
                state.credentials = fresh
                state.renew_at = asked_at + max(fresh.lifetime * 0.9, fresh.lifetime - 60)
            return state.credentials

    # One request

    def _exchange(
        self,
        method: str,
        endpoint: str,
        wants_json: bool,
        safe: bool | None = None,
        signed_in: bool = True,
        **options: Any,
    ) -> tuple[requests.Response, Any]:
        safe = method in ("GET", "HEAD", "OPTIONS") if safe is None else safe
        sendable_once = "files" in options or isinstance(options.get("data"), Iterator)  # an open file is one too
        attempt, may_renew = 1, signed_in
        while True:
            credentials = self._credentials() if signed_in else None
            try:
                return self._send_once(method, endpoint, wants_json, signed_in, options)
            except (ApiError, requests.RequestException) as error:
                if sendable_once:
                    raise
                refusal = error.status if isinstance(error, ApiError) and not error.turned_away else None
                if may_renew and refusal in self.signed_out_statuses:
                    if self._credentials(refused=credentials) == credentials:
                        raise
                    may_renew = False
                    continue
                pause = retries.pause_after(error, attempt)
                if pause is None or attempt >= self.attempts or not self.may_repeat(error, safe):
                    raise
                self.log.warning("Attempt %d failed; waiting %.1f s. %s", attempt, pause, error)
            time.sleep(pause)
            attempt += 1

    def _send_once(
        self, method: str, endpoint: str, wants_json: bool, signed_in: bool, options: Json
    ) -> tuple[requests.Response, Any]:
        url, defaults = self.url_from_endpoint(endpoint), self._state.options
        settings: Json = {"timeout": defaults["timeout"], "allow_redirects": defaults.get("allow_redirects", False)}
        settings.update({"stream": False}, **options)
        with masking_errors(self._known_secrets):  # a URL or a header that cannot be sent is quoted too
            response = self._session(url, signed_in).request(method, url, **settings)
        succeeded = 200 <= response.status_code < 300
        if succeeded and options.get("stream") and not wants_json:
            return response, None
        try:
            body = self.parsed(response)
        except ValueError:
            body, succeeded = None, succeeded and not wants_json
        complaint = self.complaint(response, body) if isinstance(body, dict) else None
        wait = self.asked_wait(response, body if isinstance(body, dict) else {})
        if succeeded and not complaint and wait is None:
            return response, body
        path = endpoint.partition("?")[0].removeprefix(f"{self.base_url}/")
        error = self._error(f"{method} {path}", response, complaint)
        if wait is not None:
            error.retry_after, error.turned_away = max(float(wait), 0), True
        raise error

    def _error(self, asked: str, response: requests.Response, complaint: Complaint | None) -> ApiError:
        secrets = self._known_secrets() | secrets_in(response.request)

        def shown(text: object) -> str:  # an API may send an object where it usually sends a string
            return " ".join(masked(str(text)[:10_000], secrets).split())[:400]

        complaint = complaint or Complaint(f"Unexpected response: {response.text}")
        message, code = shown(complaint.message), shown(complaint.code)
        status = f"{response.status_code} {code}".strip()
        text = f"{self.hook_name} answered {status} to {shown(asked)}: {message} {shown(complaint.advice)}".strip()
        details = masked(complaint.details, secrets)
        wait, turned_away = retries.retry_after(response), retries.is_turned_away(response)
        return ApiError(text, response.status_code, message, code, wait, details, turned_away)


def segment(name: object) -> str:
    """A name or id as one part of a path."""
    if name is None or str(name) in ("", ".", ".."):
        raise ValueError(f"{name!r} cannot be a name in a URL.")
    return quote(str(name), safe="")
