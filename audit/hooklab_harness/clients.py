"""The one place that patches requests, httpx and aiohttp."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import aiohttp
import httpx
import requests

METHODS: dict[str, tuple[type, str]] = {
    "requests_send": (requests.adapters.HTTPAdapter, "send"),
    "requests_read": (requests.Response, "content"),  # a property
    "httpx_send": (httpx.HTTPTransport, "handle_request"),
    "httpx_read": (httpx.Response, "read"),
    "async_httpx_send": (httpx.AsyncHTTPTransport, "handle_async_request"),
    "async_httpx_read": (httpx.Response, "aread"),
    "aiohttp_send": (aiohttp.ClientSession, "_request"),
    "aiohttp_read": (aiohttp.ClientResponse, "read"),
}


def wrap(**wrappers: Callable[[Any], Any]) -> ExitStack:
    """Replace each named method with `wrapper(method)`: for good or, used in a `with`, for that block."""
    undo = ExitStack()
    for name, wrapper in wrappers.items():
        owner, method = METHODS[name]
        undo.enter_context(patch.object(owner, method, wrapper(getattr(owner, method))))
    return undo
