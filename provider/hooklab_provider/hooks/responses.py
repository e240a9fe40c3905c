"""Reading a response: its JSON, its Retry-After, and its text with the secrets taken out."""

import codecs
import math
import re
from collections.abc import Collection
from contextlib import suppress
from itertools import groupby
from typing import Any

import msgspec
import requests
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

# An escaped backslash, a whole surrogate pair, or (the group) half of one: what is left when an API cuts an emoji.
ESCAPE = re.compile(rb"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F]\w\w))")
TELLING_LENGTH = 10  # so many characters in a row from a secret are hidden, wherever they stand


def parsed(response: requests.Response) -> Any:
    """The body's JSON, or None if it is empty. Half an emoji becomes U+FFFD. Raises ValueError if it is not JSON."""
    content = response.content.removeprefix(codecs.BOM_UTF8).strip()
    content = ESCAPE.sub(lambda escape: rb"\ufffd" if escape[1] else escape[0], content)
    return msgspec.json.decode(content or b"null")  # Airflow's own parser; parsing is most of the cost of paging


def retry_after(response: requests.Response) -> float | None:
    """The seconds that Retry-After asks for. It holds either a number or a date."""
    value = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(value) if 0 <= float(value) < math.inf else None
    with suppress(InvalidHeader):
        return Retry().parse_retry_after(value)
    return None


def masked(value: Any, secrets: Collection[str]) -> Any:
    """Text or JSON data without these secrets, and without pieces of them: an API may quote one cut or escaped."""
    if isinstance(value, dict):
        return {masked(key, secrets): masked(item, secrets) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, secrets) for item in value]
    if not isinstance(value, str):
        return value
    hidden: set[int] = set()
    for secret in secrets:
        size = min(len(secret), TELLING_LENGTH)
        pieces = {secret[start : start + size] for start in range(len(secret) - size + 1)}
        for start in range(len(value) - size + 1):
            if value[start : start + size] in pieces:
                hidden.update(range(start, start + size))
    runs = groupby(enumerate(value), key=lambda letter: letter[0] in hidden)
    return "".join("***" if is_hidden else "".join(letter for _, letter in run) for is_hidden, run in runs)
