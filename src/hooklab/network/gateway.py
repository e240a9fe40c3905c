"""The loopback servers behind the practice hosts. Whoever holds `answer` decides what they say."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import trustme

from hooklab.network.routing import Router
from hooklab.practice import APIS
from hooklab.practice.messages import Reply, Request
from hooklab.practice.server import serve


def check_host(name: str) -> str:
    """An API's second address. Checks use it, to tell an address that was looked up from one that was typed in."""
    return f"check.{name}.test"


class Gateway:
    def __init__(self, folder: Path) -> None:
        self.answer: Callable[[str, Request], Reply] = lambda name, request: Reply(503)
        names = {host: name for name, api in APIS.items() for host in (api.host, check_host(name))}
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / "authority.pem")
        authority.issue_cert(*names).private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")

        def by_host(request: Request) -> Reply:
            return self._answer(names[request.host], request) if request.host in names else Reply(421)

        secure = serve(by_host, folder / "server.pem")
        self.plain = {name: serve(partial(self._answer, name)) for name in APIS}
        ports = {f"{host}:443": secure for host in names}
        ports |= {f"{host}:80": self.plain[name] for host, name in names.items()}
        self.router = Router(ports, folder, folder / "authority.pem")

    def _answer(self, name: str, request: Request) -> Reply:
        return self.answer(name, request)


@cache
def gateway(home: Path) -> Gateway:
    """This process's gateway, started on first use, with its files under `home`."""
    os.mkdir(home / "network")
    return Gateway(home / "network")
