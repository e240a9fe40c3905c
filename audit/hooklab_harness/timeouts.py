"""Notes how long each read of a reply could have waited, whichever HTTP library made it."""

import math
import socket
import ssl
from asyncio.selector_events import BaseSelectorEventLoop
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from unittest.mock import patch

import aiohttp
import httpx

from hooklab_harness import clients

Note = Callable[[float | None], None]
_is_noted = ContextVar("is_noted", default=False)


@contextmanager
def noted(note: Note, note_unseen: Callable[[object], None] = lambda address: None) -> Iterator[None]:
    """Call `note` with each read's limit, as that read ends.

    `note_unseen` gets the address of each connection that an event loop makes for some other library.
    """

    async def noting(limit: float | None, sending: Any) -> Any:
        before = _is_noted.set(True)
        try:
            return await sending
        finally:
            note(limit if limit and math.isfinite(limit) else None)
            _is_noted.reset(before)

    def connecting(loop: BaseSelectorEventLoop, connection: socket.socket, address: Any) -> Any:
        if connection.family != socket.AF_UNIX and not _is_noted.get():
            note_unseen(address)
        return connect(loop, connection, address)

    def reading(read: Callable[..., Any]) -> Callable[..., Any]:
        def wrapped(connection: socket.socket, *args: Any, **kwargs: Any) -> Any:
            # An event loop's sockets never block, and keep their time elsewhere. A Unix socket is Airflow's own.
            limit = connection.gettimeout()
            try:
                return read(connection, *args, **kwargs)
            finally:
                if connection.family != socket.AF_UNIX and limit != 0:
                    note(limit)

        return wrapped

    def aiohttp_send(send: Callable[..., Any]) -> Callable[..., Any]:
        def wrapped(session: aiohttp.ClientSession, *args: Any, **options: Any) -> Any:
            limit = options.get("timeout", aiohttp.helpers.sentinel)
            limit = session.timeout if limit is aiohttp.helpers.sentinel else limit
            if isinstance(limit, aiohttp.ClientTimeout):
                limit = limit.sock_read or limit.total
            return noting(limit, send(session, *args, **options))

        return wrapped

    def httpx_send(send: Callable[..., Any]) -> Callable[..., Any]:
        def wrapped(transport: httpx.AsyncHTTPTransport, asked: httpx.Request) -> Any:
            return noting(asked.extensions.get("timeout", {}).get("read"), send(transport, asked))

        return wrapped

    connect = BaseSelectorEventLoop.sock_connect
    with clients.wrap(aiohttp_send=aiohttp_send, async_httpx_send=httpx_send) as undo:
        for kind, name in ((ssl.SSLSocket, "read"), (socket.socket, "recv"), (socket.socket, "recv_into")):
            undo.enter_context(patch.object(kind, name, reading(getattr(kind, name))))
        undo.enter_context(patch.object(BaseSelectorEventLoop, "sock_connect", connecting))
        yield
