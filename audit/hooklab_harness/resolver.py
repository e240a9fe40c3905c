"""Sends chosen hosts to servers on loopback and, when sealed, lets this process reach nothing else."""

import socket
import threading
from collections.abc import Callable
from typing import Any

from hooklab_harness.interrupts import strays

LOOPBACK = ("127.0.0.1", "localhost", "::1")
ROUTES = "HOOKLAB_ROUTES"  # hands the routes to a subprocess
_resolve = socket.getaddrinfo


class Resolver:
    def __init__(self, ports: dict[str, int], refusal: str = "Only the routed hosts can be reached") -> None:
        """Takes over name lookups and connections. `ports` maps "host:port" to a loopback port.

        :param refusal: begins the error for any other address, while `sealed` is set.
        """
        self._refusal = refusal
        self.ports, self.sealed = ports, False
        self.refused: list[str] = []  # what was asked for while sealed, and has no route
        socket.getaddrinfo = self._getaddrinfo
        for name in ("connect", "connect_ex"):  # an event loop does not look up an address that is a number
            setattr(socket.socket, name, self._connecting(getattr(socket.SocketType, name)))

    def _getaddrinfo(self, host: Any, port: Any, *args: Any, **kwargs: Any) -> Any:
        name = (host.decode() if isinstance(host, bytes) else host or "localhost").lower().rstrip(".")
        if threading.current_thread() in strays:
            raise ConnectionRefusedError("The run that started this thread is over")
        return _resolve(*(self._route(name, port) or (host, port)), *args, **kwargs)

    def _connecting(self, connect: Callable[..., Any]) -> Callable[..., Any]:
        def routed(connection: socket.socket, address: Any) -> Any:
            route = self._route(*address[:2]) if self.sealed and isinstance(address, tuple) else None
            return connect(connection, route or address)

        return routed

    def _route(self, name: str, port: Any) -> tuple[str, int] | None:
        """Where to go instead, or None to go as asked. Raises if there is nowhere to go."""
        if name in LOOPBACK and str(port) in map(str, self.ports.values()):
            return None
        if f"{name}:{port}" in self.ports:
            return "127.0.0.1", self.ports[f"{name}:{port}"]
        if self.sealed:
            self.refused.append(f"{name}:{port}")
        if f"{name}:443" in self.ports:
            raise ConnectionRefusedError("Connection refused")
        if name.endswith(".test"):  # reserved for testing, so no real name server knows it
            raise socket.gaierror(-2, "Name or service not known")
        if self.sealed:
            raise socket.gaierror(-2, f"{self._refusal}, not {name}:{port}")
        return None
