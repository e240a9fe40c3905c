"""The practice APIs as plain HTTP on loopback, for clients outside a notebook."""

import threading

from hooklab.practice import APIS
from hooklab.practice.api import Api
from hooklab_harness.messages import Reply, Request
from hooklab_harness.server import Server


def listen(api: Api, port: int = 0) -> str:
    """Serve an API as plain HTTP, with a port for each host. Returns the main one's URL, at `port` if that is free."""
    lock = threading.Lock()

    def respond(request: Request) -> Reply:
        with lock:
            return api.respond(request)

    main = Server(respond, port=port)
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
