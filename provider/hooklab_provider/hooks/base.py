"""What both hooks share: one lazily made session, timeouts, retries and errors."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import quote, urlsplit

import msgspec
import requests
import tenacity
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk.log import mask_secret
from urllib3 import Retry
from urllib3.exceptions import ConnectTimeoutError, InvalidHeader

from hooklab_provider import Json
from hooklab_provider.exceptions import ApiError

DEFAULT_TIMEOUT = 30.0
LONGEST_WAIT = 300  # seconds; asked to wait longer, the hook raises, and the task's own retries take over
TURNED_AWAY = {429, 529}  # the API did nothing, so any request may be sent again
IN_DOUBT = {500, 502, 503, 504}  # it may have done the work
NO_RESPONSE = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)
LOOPBACK = ("127.0.0.1", "localhost", "::1")
BACKOFF = tenacity.wait_exponential(max=30) + tenacity.wait_random(0, 1)


class HeaderAuth(requests.auth.AuthBase):
    """Sets Authorization last, so that neither a login nor a .netrc can replace it."""

    def __init__(self, value: str) -> None:
        self._value = value

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = self._value
        return request


class JsonApiHook(HttpHook):
    """
    :param http_conn_id: a connection of the hook's own type, or a plain HTTP one.
    :param timeout: seconds to wait for a connection and for each read. Default: the connection's `timeout`, or 30.
    :param attempts: how many times a request may be sent.
    """

    def __init__(self, http_conn_id: str | None = None, *, timeout: float | None = None, attempts: int = 5) -> None:
        super().__init__(method="GET", http_conn_id=http_conn_id or self.default_conn_name)
        self.timeout, self.attempts = timeout, attempts

    def _default_url(self, extra: Json) -> str:
        raise NotImplementedError

    def _authorization(self, connection: Any) -> str:
        raise NotImplementedError

    def _complaint(self, response: requests.Response, body: Json) -> tuple[str, str, str] | None:
        """If the body reports an error: its message, its code, and anything worth adding."""
        raise NotImplementedError

    @cached_property
    def _session(self) -> requests.Session:
        connection = self.get_connection(self.http_conn_id)
        extra, authorization = connection.extra_dejson, self._authorization(connection)
        self._secrets = [authorization.partition(" ")[2], (connection.password or "").strip()]
        for secret in self._secrets:
            mask_secret(secret)  # Airflow knows the password, but not what is made from it
        self.base_url = _address(connection) if connection.host else self._default_url(extra)
        self._timeout = _seconds(next((t for t in (self.timeout, extra.get("timeout")) if t not in (None, "")), None))
        session = requests.Session()
        session.auth = HeaderAuth(authorization)
        # Read the proxy and certificate variables once. Left to itself, requests does it for every request.
        proxies, verify = dict(extra.get("proxies") or {}), extra.get("verify", True)
        settings = session.merge_environment_settings(self.base_url, proxies, None, verify, None)
        session.proxies, session.verify, session.trust_env = dict(settings["proxies"]), settings["verify"], False
        session.headers.update(self.default_headers)
        if self.keep_alive_adapter:
            session.mount("https://", self.keep_alive_adapter)
        return session

    def get_conn(self, headers: Json | None = None, extra_options: Json | None = None) -> requests.Session:
        """The hook's one session. Unlike HttpHook's, it holds none of the connection's extras as headers."""
        session, options = self._session, extra_options or {}
        self.merged_extra = options | {"timeout": options.get("timeout") or self._timeout}  # for HttpHook.run
        return session

    def url_from_endpoint(self, endpoint: str | None) -> str:
        _ = self._session  # which sets base_url
        return f"{self.base_url}/{(endpoint or '').lstrip('/')}"

    def request(self, method: str, endpoint: str, *, safe: bool | None = None, **options: Any) -> Json:
        """Send one request, with retries, and return its JSON. `options` go to requests.

        `safe` says that doing the work twice does no harm. By default only a GET is safe.
        """
        safe = method == "GET" if safe is None else safe

        def again(error: BaseException) -> bool:
            return self.may_repeat(error, safe) and (getattr(error, "retry_after", None) or 0) <= LONGEST_WAIT

        def note(state: tenacity.RetryCallState) -> None:
            error = state.outcome and state.outcome.exception()
            self.log.warning("Attempt %d failed; waiting %.1f s. %s", state.attempt_number, state.upcoming_sleep, error)

        return tenacity.Retrying(
            retry=tenacity.retry_if_exception(again),
            stop=tenacity.stop_after_attempt(self.attempts),
            wait=_pause,
            before_sleep=note,
            reraise=True,
        )(self._send, method, endpoint, options)

    def _send(self, method: str, endpoint: str, options: Json) -> Json:
        url, session = self.url_from_endpoint(endpoint), self.get_conn()
        settings: Json = {"timeout": self._timeout, "allow_redirects": False}
        response = session.request(method, url, **settings | options)
        body = None
        with suppress(ValueError):
            body = msgspec.json.decode(response.content)  # Airflow's own parser; parsing is most of the cost of paging
        complaint = self._complaint(response, body) if isinstance(body, dict) else None
        if isinstance(body, dict) and not complaint and response.status_code < 300:
            return body
        text = response.text
        for secret in self._secrets:
            text = text.replace(secret, "***")
            complaint = complaint and tuple(part.replace(secret, "***") for part in complaint)  # type: ignore[assignment]
        message, code, more = complaint or (f"Unexpected response: {' '.join(text.split())[:200]}", "", "")
        status = f"{response.status_code} {code}".strip()
        text = f"{self.hook_name} answered {status} to {method} {endpoint}: {message} {more}".strip()
        raise ApiError(text, response.status_code, message, code, _retry_after(response))

    def may_repeat(self, error: BaseException, safe: bool) -> bool:
        """Whether a request that failed this way is worth sending again, and may be."""
        if isinstance(error, ApiError):
            return error.status in TURNED_AWAY or (safe and error.status in IN_DOUBT)
        if not isinstance(error, NO_RESPONSE) or isinstance(error, requests.exceptions.SSLError):
            return False
        never_sent = isinstance(getattr(next(iter(error.args), None), "reason", None), ConnectTimeoutError)
        return safe or never_sent

    def _test(self, call: Callable[[], str]) -> tuple[bool, str]:
        try:
            return True, call()
        except Exception as error:
            return False, str(error)

    def _required(self, value: str | None, what: str) -> str:
        value = (value or "").strip()
        if not (value and value.isascii() and value.isprintable()):
            raise ValueError(f"The connection {self.http_conn_id!r} needs {what}, on one line.")
        return value


def segment(name: object) -> str:
    """A name or id as one part of a path."""
    if name is None or str(name) in ("", ".", ".."):
        raise ValueError(f"{name!r} cannot be a name in a URL.")
    return quote(str(name), safe="")


def _address(connection: Any) -> str:
    """The connection's host, schema and port as a URL. It is HTTPS unless it says otherwise or is this machine."""
    host = connection.host.strip()
    url = urlsplit(host if "://" in host else f"//{host}")
    scheme = url.scheme or connection.schema or ("http" if url.hostname in LOOPBACK else "https")
    if scheme.lower() not in ("http", "https"):
        raise ValueError(f"The schema of the connection {connection.conn_id!r} must be https or http, not {scheme!r}.")
    port = f":{connection.port}" if connection.port and not url.port else ""
    return f"{scheme}://{url.netloc}{port}{url.path}".rstrip("/")


def _seconds(timeout: Any) -> float:
    with suppress(TypeError, ValueError):
        if 0 < (seconds := DEFAULT_TIMEOUT if timeout is None else float(timeout)) < math.inf:
            return seconds
    raise ValueError(f"The timeout must be a number of seconds above zero, not {timeout!r}.")


def _retry_after(response: requests.Response) -> float | None:
    """Retry-After holds either seconds or a date."""
    value = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(value) if float(value) >= 0 else None
    with suppress(InvalidHeader):
        return Retry().parse_retry_after(value)
    return None


def _pause(state: tenacity.RetryCallState) -> float:
    asked = getattr(state.outcome and state.outcome.exception(), "retry_after", None)
    return float(asked + tenacity.wait_random(0, 0.25)(state) if asked else BACKOFF(state))
