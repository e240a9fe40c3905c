"""Notes how long each read of a reply could have waited, whichever HTTP library made it."""

import math
import socket
import ssl
from asyncio.selector_events import BaseSelectorEventLoop
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any
from unittest.mock import patch

import aiohttp
import httpx

_is_noted = ContextVar("is_noted", default=False)


@contextmanager
def noted_in(timeouts: list[float | None], unwatched: list[object] | None = None) -> Iterator[None]:
    """`unwatched` gets the address of each connection that an event loop makes for some other library."""

    async def noting(limit: float | None, sending: Any) -> Any:
        timeouts.append(limit if limit and math.isfinite(limit) else None)
        before = _is_noted.set(True)
        try:
            return await sending
        finally:
            _is_noted.reset(before)

    def connecting(loop: BaseSelectorEventLoop, connection: socket.socket, address: Any) -> Any:
        if unwatched is not None and connection.family != socket.AF_UNIX and not _is_noted.get():
            unwatched.append(address)
        return connect(loop, connection, address)

    def reading(read: Callable[..., Any]) -> Callable[..., Any]:
        def noted(connection: socket.socket, *args: Any, **kwargs: Any) -> Any:
            # An event loop's sockets never block, and keep their time elsewhere. A Unix socket is Airflow's own.
            if connection.family != socket.AF_UNIX and connection.gettimeout() != 0:
                timeouts.append(connection.gettimeout())
            return read(connection, *args, **kwargs)

        return noted

    def requesting(session: aiohttp.ClientSession, *args: Any, **options: Any) -> Any:
        limit = options.get("timeout", aiohttp.helpers.sentinel)
        limit = session.timeout if limit is aiohttp.helpers.sentinel else limit
        if isinstance(limit, aiohttp.ClientTimeout):
            limit = limit.sock_read or limit.total
        return noting(limit, request(session, *args, **options))

    def handling(transport: httpx.AsyncHTTPTransport, asked: httpx.Request) -> Any:
        return noting(asked.extensions.get("timeout", {}).get("read"), handle(transport, asked))

    request, handle = aiohttp.ClientSession._request, httpx.AsyncHTTPTransport.handle_async_request
    connect = BaseSelectorEventLoop.sock_connect
    with ExitStack() as undo:
        for kind, name in ((ssl.SSLSocket, "read"), (socket.socket, "recv"), (socket.socket, "recv_into")):
            undo.enter_context(patch.object(kind, name, reading(getattr(kind, name))))
        undo.enter_context(patch.object(aiohttp.ClientSession, "_request", requesting))
        undo.enter_context(patch.object(httpx.AsyncHTTPTransport, "handle_async_request", handling))
        undo.enter_context(patch.object(BaseSelectorEventLoop, "sock_connect", connecting))
        yield
