"""Reading a response's JSON."""

import codecs
import re
from decimal import Decimal
from typing import Any

import msgspec
import requests

# An escaped backslash, a whole surrogate pair, or (the group) half of one: what is left when an API cuts an emoji.
ESCAPE = re.compile(rb"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F]\w\w))")


def parsed(response: requests.Response, decimals: bool = False) -> Any:
    """The body's JSON, or None if it is empty. Half an emoji becomes U+FFFD. Raises ValueError if it is not JSON.

    :param decimals: give a Decimal, which keeps every digit, in place of each float.
    """
    content = response.content.removeprefix(codecs.BOM_UTF8).strip()
    content = ESCAPE.sub(lambda escape: rb"\ufffd" if escape[1] else escape[0], content)
    decoder = msgspec.json.Decoder(float_hook=Decimal if decimals else None)  # Airflow's own parser, for its speed
    return decoder.decode(content or b"null")
