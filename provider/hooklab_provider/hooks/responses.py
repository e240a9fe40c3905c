"""Reading a response's JSON, and writing it again with the same digits."""

import codecs
import re
from decimal import Decimal
from typing import Any

import msgspec
import requests

# An escaped backslash, a whole surrogate pair, or (the group) half of one: what is left when an API cuts an emoji.
ESCAPE = re.compile(rb"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F]\w\w))")
MOST_ZEROS = 100  # after the point; a smaller number keeps its exponent, or 1e-999999999 would fill a gigabyte


def parsed(response: requests.Response, decimals: bool = False) -> Any:
    """The body's JSON, or None if it is empty. Half an emoji becomes U+FFFD. Raises ValueError if it is not JSON.

    :param decimals: give a Decimal, which keeps every digit, in place of each float.
    """
    content = response.content.removeprefix(codecs.BOM_UTF8).strip()
    content = ESCAPE.sub(lambda escape: rb"\ufffd" if escape[1] else escape[0], content)
    decoder = msgspec.json.Decoder(float_hook=Decimal if decimals else None)  # Airflow's own parser, for its speed
    return decoder.decode(content or b"null")


def encoded(data: Any) -> bytes:
    """JSON for what `parsed` gave. A Decimal is a number with all its digits: 0.00000001, and not 1E-8."""
    return msgspec.json.encode(_with_plain_numbers(data))


def _with_plain_numbers(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _with_plain_numbers(value) for name, value in data.items()}
    if isinstance(data, list):
        return [_with_plain_numbers(item) for item in data]
    if isinstance(data, Decimal):
        return msgspec.Raw(f"{data:f}" if -MOST_ZEROS <= data.adjusted() < 0 else str(data))
    return data
