"""Taking secrets out of text, data and exceptions."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import requests

TELLING_LENGTH = 10  # so many characters in a row from a secret are hidden, wherever they stand
IN_A_URL = re.compile(r"(?<=\S\?)[\w%]\S*|(?<=://)[^\s/@]+(?=@)")  # its query, and its user and password
SECRET_NAME = re.compile("((?<!idempotency-)key|token|secret|sig|signature|password|auth)$", re.IGNORECASE)


def masked(value: Any, secrets: Collection[str]) -> Any:
    """Text or JSON data without any URL's query, these secrets, or pieces of them: an API may quote one cut short."""
    if isinstance(value, dict):
        return {masked(key, secrets): masked(item, secrets) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, secrets) for item in value]
    if not isinstance(value, str):
        return value
    hidden = {place for found in IN_A_URL.finditer(value) for place in range(*found.span())}
    for secret in secrets:
        size = min(len(secret), TELLING_LENGTH)
        pieces = {secret[start : start + size] for start in range(len(secret) - size + 1)}
        for start in range(len(value) - size + 1):
            if value[start : start + size] in pieces:
                hidden.update(range(start, start + size))
    runs = groupby(enumerate(value), key=lambda letter: letter[0] in hidden)
    return "".join("***" if is_hidden else "".join(letter for _, letter in run) for is_hidden, run in runs)


def secrets_in(request: requests.PreparedRequest) -> set[str]:
    """The credentials that a request carries, including those that a caller or an `auth_type` added."""
    named = [*request.headers.items(), *parse_qsl(urlsplit(request.url or "").query)]
    values = {str(value).split(" ", 1)[-1] for name, value in named if SECRET_NAME.search(name)}
    authorization = str(request.headers.get("Authorization", "")).split()[1:]
    return {value for value in values if len(value) >= TELLING_LENGTH} | set(authorization)


@contextmanager
def masking_errors(secrets: Callable[[], Collection[str]]) -> Iterator[None]:
    """Mask an exception that leaves the block, and every exception that its traceback shows. Each keeps its type."""
    try:
        yield
    except Exception as error:
        waiting: list[Any] = [error]
        done = set()
        while waiting:
            one = waiting.pop()
            if isinstance(one, BaseException) and id(one) not in done:
                done.add(id(one))
                one.args = tuple(masked(part, secrets()) for part in one.args)
                waiting += [one.__cause__, one.__context__, *one.args]
        raise
