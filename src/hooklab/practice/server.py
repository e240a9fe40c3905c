"""Serve a function from Request to Reply on loopback, from a background thread."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.requests import ClientDisconnect
from starlette.requests import Request as Incoming

from hooklab.practice import APIS
from hooklab.practice.messages import Reply, Request, json_reply

MAX_BODY = 2_000_000


def serve(answer: Callable[[Request], Reply], certificate: Path | None = None) -> int:
    """Listen on 127.0.0.1 until the process ends, with TLS if given a certificate. Returns the port."""

    async def app(scope: Any, receive: Any, send: Any) -> None:
        incoming, body = Incoming(scope, receive), b""
        with suppress(ClientDisconnect):
            async for chunk in incoming.stream():
                body += chunk
                if len(body) > MAX_BODY:
                    return await _send(json_reply({"error": f"The body is over {MAX_BODY} bytes."}, 413), send)
            target = scope["raw_path"] + (b"?" + scope["query_string"] if scope["query_string"] else b"")
            url = f"{scope['scheme']}://{incoming.url.netloc}{target.decode(errors='replace')}"
            await _send(answer(Request(scope["method"], url, dict(incoming.headers), body)), send)

    # proto matters: asyncio turns Nagle's delay off only on sockets that say they are TCP.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen()
    config = uvicorn.Config(
        app,
        ssl_certfile=certificate,
        loop="asyncio",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        timeout_keep_alive=3600,
    )
    config.load()
    threading.Thread(target=uvicorn.Server(config).run, args=([listener],), daemon=True).start()
    return int(listener.getsockname()[1])


def serve_all() -> dict[str, dict[str, str]]:
    """Serve a fresh copy of each practice API as plain HTTP. Returns each one's URL and main credentials."""
    served = {}
    for name, kind in APIS.items():
        api = kind()
        secrets = {key: secret for key, secret in api.credentials.items() if key != "password"}
        served[name] = {"url": f"http://127.0.0.1:{serve(api.answer)}", **secrets}
    return served


async def _send(reply: Reply, send: Any) -> None:
    if reply.delay:
        await asyncio.sleep(reply.delay)
    if reply.dropped:
        send.__self__.transport.close()  # ASGI has no message for hanging up
        send.__self__.disconnected = True
        return
    headers = reply.headers | ({} if reply.status == 204 else {"Content-Length": str(len(reply.body))})
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": reply.status, "headers": encoded})
    await send({"type": "http.response.body", "body": reply.body})
