"""What every practice API shares: routes, credentials, controls and a digest of its state."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar
from urllib.parse import unquote

from starlette.routing import compile_path
from urllib3 import make_headers

from hooklab.practice.faults import F, Refusal, Unreliable
from hooklab_harness.messages import Reply, Request, json_reply

CONTROL_PATH = "/_practice/"
LESSON_SEED = 0


def route(method: str, path: str) -> Callable[[F], F]:
    """Make a method an endpoint. It gets the request and the decoded path parameters, and returns data or a Reply."""

    def mark(endpoint: F) -> F:
        endpoint.route = (method, compile_path(path)[0])  # type: ignore[attr-defined]
        return endpoint

    return mark


def basic(user: str, password: str) -> str:
    return make_headers(basic_auth=f"{user}:{password}")["authorization"]


class Api(Unreliable):
    """A deterministic function from (state, request) to (state, reply). The seed decides secrets and data."""

    name: ClassVar[str]
    host: ClassVar[str]
    other_hosts: ClassVar[tuple[str, ...]] = ()
    keeps_time: ClassVar[bool] = False  # whether time alone can change its state; see `tick`
    _routes: ClassVar[list[Any]]

    def __init_subclass__(cls) -> None:
        cls._routes = [member for name in dir(cls) if hasattr(member := getattr(cls, name, None), "route")]

    def __init__(self, seed: int = LESSON_SEED, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(clock)
        self.seed = seed
        self._urls = {host: f"https://{host}" for host in self.other_hosts}

    @property
    def credentials(self) -> dict[str, str]:
        """The secrets that a client needs, by name."""
        raise NotImplementedError

    @property
    def secrets(self) -> list[str]:
        """The credentials, and any secret that the API has issued since."""
        return list(self.credentials.values())

    def addresses(self, url: str) -> dict[str, str]:
        """The addresses and ids that a client needs, for this API at `url`."""
        return {"url": url}

    def url_of(self, other_host: str) -> str:
        return self._urls[other_host]

    def move(self, other_host: str, url: str) -> None:
        """Say where one of the other hosts is served, when its name does not resolve."""
        self._urls[other_host] = url

    def host_of(self, request: Request) -> str:
        """Which of this API's hosts a request is for."""
        for host, url in self._urls.items():
            if request.host == host or request.url.startswith(f"{url}/"):
                return host
        return self.host

    def tick(self) -> None:
        """Bring into the state whatever time has changed. No endpoint's answer may depend on the clock itself."""

    @property
    def connections(self) -> dict[str, dict[str, str]]:
        """The login and password of each ready-made Airflow connection, by connection id."""
        raise NotImplementedError

    @property
    def conn_type(self) -> str:
        """The type of those connections: the provider's own for this API, or "http"."""
        return self.name

    @property
    def landmarks(self) -> dict[str, str]:
        """Ids that a person would copy from the service's own pages."""
        return {}

    def connections_to(self, host: str) -> dict[str, dict[str, Any]]:
        """Every field of those connections, for this API at `host`: a name for HTTPS, or a whole URL."""
        address = {"conn_type": self.conn_type, "host": host} | ({} if "://" in host else {"schema": "https"})
        return {conn_id: address | fields for conn_id, fields in self.connections.items()}

    def authenticate(self, request: Request) -> None:
        raise NotImplementedError

    def accepts(self, request: Request) -> bool:
        try:
            self.authenticate(request)
        except Refusal:
            return False
        return True

    def refuse(self, refusal: Refusal) -> Reply:
        """Wrap a refusal in this API's error body. A planned fault has no message of its own."""
        raise NotImplementedError

    def unrouted(self, request: Request, allowed: list[str]) -> Refusal:
        """The refusal for a request that no endpoint takes; `allowed` lists the methods that its path has."""
        if not allowed:
            return Refusal(404, f"There is nothing at {request.path}.")
        methods = ", ".join(allowed)
        return Refusal(405, f"{request.path} takes {methods}, not {request.method}.", headers={"Allow": methods})

    def accept(self, request: Request, result: Any) -> Reply:
        """Wrap an endpoint's result in this API's success body."""
        return json_reply(result)

    def cost(self, request: Request) -> int:
        return 1

    def digest(self, *parts: object) -> str:
        """Hex digits that depend only on the seed and the parts: the source of ids, secrets and made-up data."""
        return hashlib.sha256(repr((self.name, self.seed, parts)).encode()).hexdigest()

    def state_digest(self) -> str:
        """A digest of the state. Equal ones promise equal answers, unless a rate limit brings real time in."""
        return self.digest(sorted(item for item in vars(self).items() if not item[0].startswith("_")))[:12]

    def respond(self, request: Request) -> Reply:
        self.tick()
        if request.path.startswith(CONTROL_PATH):
            return self._control(request)
        return self.disturb(request, lambda: self.work(request), self.refuse)

    def work(self, request: Request) -> Reply:
        """The answer when no planned fault is due."""
        matches = {e.route[0]: (e, found) for e in self._routes if (found := e.route[1].match(request.path))}
        try:
            self.authenticate(request)
            self.spend(self.cost(request))
            if request.method not in matches:
                raise self.unrouted(request, sorted(matches))
            endpoint, found = matches[request.method]
            result = endpoint(self, request, *map(unquote, found.groups()))
        except Refusal as refusal:
            return replace(self.refuse(refusal), planned=self.revoked or refusal.status == 429)
        return result if isinstance(result, Reply) else self.accept(request, result)

    def _control(self, request: Request) -> Reply:
        name = request.path.removeprefix(CONTROL_PATH)
        if request.method != "POST" or name not in self.controls():
            return json_reply({"error": f"POST a JSON object to one of: {', '.join(self.controls())}"}, 404)
        try:
            return json_reply({"result": getattr(self, name)(**(request.json if request.body else {}))})
        except (TypeError, ValueError) as error:
            return json_reply({"error": str(error)}, 400)

    @classmethod
    def controls(cls) -> list[str]:
        return [name for name in dir(cls) if hasattr(getattr(cls, name, None), "is_control")]
