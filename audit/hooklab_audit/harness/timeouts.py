"""Notes how long each read of a reply could have waited, whichever HTTP library made it."""

import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

import aiohttp
import httpx


@contextmanager
def noted_in(timeouts: list[float | None]) -> Iterator[None]:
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
        timeouts.append(limit or None)
        return request(session, *args, **options)

    def handling(transport: httpx.AsyncHTTPTransport, asked: httpx.Request) -> Any:
        timeouts.append(asked.extensions.get("timeout", {}).get("read"))
        return handle(transport, asked)

    request, handle = aiohttp.ClientSession._request, httpx.AsyncHTTPTransport.handle_async_request
    with ExitStack() as undo:
        for kind, name in ((ssl.SSLSocket, "read"), (socket.socket, "recv"), (socket.socket, "recv_into")):
            undo.enter_context(patch.object(kind, name, reading(getattr(kind, name))))
        undo.enter_context(patch.object(aiohttp.ClientSession, "_request", requesting))
        undo.enter_context(patch.object(httpx.AsyncHTTPTransport, "handle_async_request", handling))
        yield
