"""The practice APIs as plain HTTP on loopback, for clients outside a notebook."""

import socket
import threading
from collections.abc import Callable

from hooklab.practice import APIS
from hooklab.practice.api import Api
from hooklab_audit.harness.messages import Reply, Request
from hooklab_audit.harness.server import Server


class _ServerAt(Server):
    """Listens on `port` or, if that is 0 or taken, on a free one."""

    def __init__(self, respond: Callable[[Request], Reply], port: int) -> None:
        self._chosen = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        self._chosen.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # the last start's connections linger
        try:
            self._chosen.bind(("127.0.0.1", port))
        except OSError:
            self._chosen.bind(("127.0.0.1", 0))
        self._chosen.listen()
        super().__init__(respond)
        self.port = int(self._chosen.getsockname()[1])

    def _serve(self) -> None:
        self._listener.close()
        self._listener = self._chosen
        super()._serve()


def listen(api: Api, port: int = 0) -> str:
    """Serve an API as plain HTTP, with a port for each host. Returns the main one's URL, at `port` if that is free."""
    lock = threading.Lock()

    def respond(request: Request) -> Reply:
        with lock:
            return api.respond(request)

    main = _ServerAt(respond, port)
    for host in api.other_hosts:
        api.move(host, f"http://127.0.0.1:{Server(respond).port}")
    return f"http://127.0.0.1:{main.port}"


def serve_all() -> dict[str, dict[str, str]]:
    """Serve a fresh copy of each practice API. Returns each one's addresses and main credentials."""
    served = {}
    for name, kind in APIS.items():
        api = kind()
        secrets = {key: secret for key, secret in api.credentials.items() if key != "password"}
        served[name] = api.addresses(listen(api)) | secrets
    return served
