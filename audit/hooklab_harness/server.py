"""Serve a function from Request to Reply on loopback, from a background thread."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import Any

import uvicorn
from starlette.requests import ClientDisconnect
from starlette.requests import Request as Incoming

from hooklab_harness.messages import Reply, Request, json_reply

MAX_BODY = 2_000_000


class _RealTimeLoop(asyncio.SelectorEventLoop):
    """An event loop that keeps real time.

    A Clock moves the functions in `time` on. A slow reply must stay slow, and an idle connection open.
    """

    time = staticmethod(monotonic)


class Server:
    """Listens on 127.0.0.1 until it is closed or the process ends, with TLS if given a certificate."""

    def __init__(
        self,
        respond: Callable[[Request], Reply],
        certificate: Path | None = None,
        port: int = 0,
        max_body: int = MAX_BODY,
    ) -> None:
        """Start listening, on `port` if it is free and otherwise on any. A request's body may have `max_body` bytes."""
        self._respond, self._max_body = respond, max_body
        # proto matters: asyncio turns Nagle's delay off only on sockets that say they are TCP.
        self._listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        self._listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, bool(port))  # old connections linger
        try:
            self._listener.bind(("127.0.0.1", port))
        except OSError:
            self._listener.bind(("127.0.0.1", 0))
        self._listener.listen()
        self.port = int(self._listener.getsockname()[1])
        config = uvicorn.Config(
            self._app,
            ssl_certfile=certificate,
            interface="asgi3",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="warning",  # or its thread logs its end after `close`, into whatever is printed next
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            timeout_keep_alive=3600,
        )
        config.load()
        self._uvicorn, self._loop = uvicorn.Server(config), _RealTimeLoop()
        threading.Thread(target=self._serve, daemon=True).start()

    def hang_up(self) -> None:
        """Close every open connection, so that a client's next request has to find the host again."""

        async def abort() -> None:
            for connection in list(self._uvicorn.server_state.connections):
                connection.transport.abort()
            await asyncio.sleep(0)  # in which the sockets close

        if self._uvicorn.server_state.connections:
            asyncio.run_coroutine_threadsafe(abort(), self._loop).result()

    def close(self) -> None:
        """Stop listening, within a moment."""
        self._uvicorn.should_exit = self._uvicorn.force_exit = True

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._uvicorn.serve([self._listener]))

    async def _app(self, scope: Any, receive: Any, send: Any) -> None:
        incoming, body = Incoming(scope, receive), bytearray()
        with suppress(ClientDisconnect):
            async for chunk in incoming.stream():
                body += chunk
                if len(body) > self._max_body:
                    return await _send(json_reply({"error": f"The body is over {self._max_body} bytes."}, 413), send)
            target = scope["raw_path"] + (b"?" + scope["query_string"] if scope["query_string"] else b"")
            url = f"{scope['scheme']}://{incoming.url.netloc}{target.decode(errors='replace')}"
            request = Request(scope["method"], url, dict(incoming.headers), bytes(body))
            await _send(self._respond(request), send, has_body=request.method != "HEAD")


async def _send(reply: Reply, send: Any, has_body: bool = True) -> None:
    if reply.delay:
        await asyncio.sleep(reply.delay)
    if reply.dropped:
        return _hang_up(send)
    headers = ({} if reply.status == 204 else {"Content-Length": str(len(reply.body))}) | reply.headers
    encoded = [(name.encode(), value.encode()) for name, values in headers.items() for value in values.split("\n")]
    await send({"type": "http.response.start", "status": reply.status, "headers": encoded})
    owed = int(headers.get("Content-Length", 0)) if has_body else 0
    for chunk in chain([reply.body], reply.tail):
        owed -= len(chunk)
        await send({"type": "http.response.body", "body": chunk, "more_body": owed > 0})
    if owed > 0:
        _hang_up(send)


def _hang_up(send: Any) -> None:
    send.__self__.transport.close()  # ASGI has no message for it
    send.__self__.disconnected = True
