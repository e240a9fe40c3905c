"""The loopback servers behind the practice hosts. Whoever holds `respond` decides what they say."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

from hooklab.network.routing import Router
from hooklab.practice import APIS, DRILL, DRILL_HOST
from hooklab_harness import certificates
from hooklab_harness.messages import Reply, Request, json_reply
from hooklab_harness.server import Server


def check_host(name: str) -> str:
    """An API's second address. Checks use it, to tell an address that was looked up from one that was typed in."""
    return f"check.{name}.test"


HOSTS = {host: name for name, api in APIS.items() for host in (api.host, check_host(name), *api.other_hosts)}
HOSTS |= dict.fromkeys((DRILL_HOST, check_host(DRILL)), DRILL)
NO_DRILL = json_reply({"error": "No drill is open here. In a notebook, run lab.drill() first."}, 404)


class Gateway:
    def __init__(self, certificate: Path) -> None:
        self.respond: Callable[[str, Request], Reply] = lambda name, request: Reply(503)
        self._secure = Server(self._by_host, certificate)
        self.plain = {name: Server(partial(self._by_name, name)) for name in (*APIS, DRILL)}
        self.ports = {f"{host}:443": self._secure.port for host in HOSTS}
        self.ports |= {f"{host}:80": self.plain[name].port for host, name in HOSTS.items()}

    @property
    def servers(self) -> list[Server]:
        return [self._secure, *self.plain.values()]

    def _by_host(self, request: Request) -> Reply:
        return self.respond(HOSTS[request.host], request) if request.host in HOSTS else Reply(421)

    def _by_name(self, name: str, request: Request) -> Reply:
        return self.respond(name, request)


class Network:
    """A throwaway authority, and the routes to the gateway that is in use."""

    def __init__(self, folder: Path) -> None:
        trusted, self._certificate = certificates.issue(HOSTS, folder)
        self.gateway = Gateway(self._certificate)
        self._router = Router(self.gateway.ports, folder, trusted)

    @contextmanager
    def apart(self, folder: Path) -> Iterator[Gateway]:
        """Give a check a gateway on new ports, and no route to anything else."""
        gateway = Gateway(self._certificate)
        try:
            with patch.object(self, "gateway", gateway), self._router.seal(gateway.ports, folder):
                yield gateway
        finally:
            gateway.respond = lambda name, request: Reply(503, dropped=True)
            for server in gateway.servers:
                server.close()


@cache
def network(home: Path) -> Network:
    """This process's network, started on first use, with its files under `home`."""
    os.mkdir(home / "network")
    return Network(home / "network")
