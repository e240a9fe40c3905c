"""From an Airflow connection to a requests session: the address, and HttpHook's connection options."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import requests
from urllib3.util import parse_url

from hooklab_provider.hooks.credentials import Credentials
from hooklab_provider.hooks.masking import masking_errors

DEFAULT_TIMEOUT = 30.0
LOOPBACK = ("127.0.0.1", "localhost", "::1")
OPTIONS = ("timeout", "verify", "cert", "proxies", "trust_env", "allow_redirects", "max_redirects")
OPTIONS_FOR_RUN = ("stream", "check_response")
OTHER_SPELLINGS = {"verify": "verify_ssl", "proxies": "proxy"}
SWITCHES = {"true": True, "false": False}  # a connection written as a URI holds only text


def address(connection: Any) -> str:
    """The connection's host, schema and port as a URL. It is HTTPS unless it says otherwise or is this machine."""
    if str(connection.extra_dejson.get("srv_lookup")).lower() == "true":
        raise ValueError(f"This hook cannot look up the SRV record of the connection {connection.conn_id!r}.")
    host = connection.host.strip()
    url = urlsplit(host if "://" in host else f"//{host}")
    scheme = url.scheme or connection.schema or ("http" if url.hostname in LOOPBACK else "https")
    if scheme.lower() not in ("http", "https"):
        raise ValueError(f"The schema of the connection {connection.conn_id!r} must be https or http, not {scheme!r}.")
    port = f":{connection.port}" if connection.port and not url.port else ""
    return f"{scheme}://{url.netloc}{port}{url.path}".rstrip("/")


def origin(url: str) -> str:
    """A URL's scheme, host and port, as requests will read them. Credentials belong to one origin."""
    parts = parse_url(url)
    return f"{parts.scheme}://{parts.host}:{parts.port or (443 if parts.scheme == 'https' else 80)}"


def options_in(extra: dict[str, Any]) -> dict[str, Any]:
    """The options that an extra sets, each under one name. Its other keys are left out."""
    options = {}
    for name in OPTIONS + OPTIONS_FOR_RUN:
        value = extra.get(name, extra.get(OTHER_SPELLINGS.get(name, name)))
        if value not in (None, ""):
            options[name] = SWITCHES.get(value.lower(), value) if isinstance(value, str) else value
    if "timeout" in options:
        options["timeout"] = _seconds(options["timeout"])
    if isinstance(options.get("proxies"), str):
        options["proxies"] = dict.fromkeys(("http", "https"), options["proxies"])
    return options


class OriginSession(requests.Session):
    """A session for one origin. It adds `credentials()` to requests for that origin, and no other."""

    def __init__(
        self,
        url: str,
        options: dict[str, Any],
        credentials: Callable[[], Credentials] = lambda: Credentials({}),
        secrets: Callable[[], Collection[str]] = set,
    ) -> None:
        super().__init__()
        self._origin = origin(url)
        self._credentials = credentials
        self._secrets = secrets
        self.auth = self._sign  # runs last, so that neither a header nor a .netrc can replace the credentials
        self.max_redirects = int(options.get("max_redirects", self.max_redirects))
        self.stream = options.get("stream", False)
        self.cert = options.get("cert")
        # Read the proxy and certificate variables once, beneath the options. Left to itself, requests reads them
        # for every request, and lets them beat the session's own settings.
        self.trust_env = options.get("trust_env", True)
        proxies = dict(options.get("proxies", {}))
        settings = self.merge_environment_settings(url, proxies, None, options.get("verify", True), None)
        self.proxies = dict(settings["proxies"])
        self.verify = settings["verify"]
        self.trust_env = False

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        """Send a request. Its errors are masked, since requests quotes the URL in them."""
        with masking_errors(self._secrets):
            return super().send(request, **options)

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if origin(request.url or "") == self._origin:
            self._credentials().add_to(request)
        return request

    def rebuild_auth(self, prepared_request: requests.PreparedRequest, response: requests.Response) -> None:
        """Sign a redirected request, or take every credential off one that leaves the origin.

        On a redirect, requests knows to drop only Authorization, and never signs the new request.
        """
        if origin(prepared_request.url or "") == self._origin:
            if self.auth == self._sign:
                self._sign(prepared_request)
            return
        blank = self._sign(requests.Request("GET", self._origin).prepare())  # to learn the names of the headers
        for name in ("Authorization", *blank.headers):
            prepared_request.headers.pop(name, None)


def _seconds(timeout: Any) -> float:
    with suppress(TypeError, ValueError):
        if 0 < float(timeout) < math.inf:
            return float(timeout)
    raise ValueError(f"The timeout must be a number of seconds above zero, not {timeout!r}.")
