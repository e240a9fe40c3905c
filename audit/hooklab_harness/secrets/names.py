"""Decides what is a secret, from a value's name and from its shape."""

import re
from functools import lru_cache
from typing import Literal

SHORTEST = 8  # a shorter value could be anything
KEY_LENGTH = 16

_WORD = (
    r"(?:authorization|authentication|auth(?![a-z])|cookie|secret|token|passw(?:or)?d|pwd|passphrase|passcode|signature"
    r"|credential|assertion|jwt|(?:api|access|subscription|private|secret)_?key|(?<![a-z])(?:sig|hmac|bearer|t?otp))"
)
_ALWAYS = re.compile(rf"(?:{_WORD}s?|(?<![a-z])(?:pass|pin))(?:_(?:value|content|data|pem|confirmation|v?\d+)|\d+)*$")
_PERHAPS = re.compile(rf"{_WORD}s?_|session(?:_?id)?$|sessid$|(?<![a-z])sid$|_keys?$|code_verifier$|saml_?response$")
_DESCRIBES = re.compile(  # such a field says something about a secret, or is a key of another kind
    r"(?:^|_)(?:types?|kind|name|username|email|label|description|scopes?|status|state|method|mode|provider|algorithm"
    r"|region|url|uri|endpoint|host|domain|path|file|version|count|at|date|time|expires|expiry|expiration|xmlns"
    r"|(?:object|s3|file|partition|sort|row|primary|foreign|cache|issue|project|public)_keys?)$"
)
_CURSOR = re.compile(
    r"(?:^|_)(?:next|(?:next)?page|paging|pagination|cursor|continu[a-z]+|sync|idempoten[a-z]+)_?(?:token|key)$"
)
_IDENTIFIER = re.compile(
    r"(?:^|_)(?:[a-z]*ids?|cursor|after|before|next|etag|hash|digest|sha\d*|md5|checksum|nonce|boundary)$"
)
_SWITCHES = {"", "true", "false", "null", "none", "yes", "no", "on", "off", "0", "1"}
_WORD_OR_NUMBER = re.compile(r"[A-Za-z][a-z]{,10}|[A-Z]{,11}|\d{,11}")
_PHRASE = re.compile(r"(?=.{,19}$)[A-Za-z][a-z]*(?:[_./ ][A-Za-z][a-z]*)+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]+)?")
_FILE = re.compile(r"[a-z0-9_=-]+/[^A-Z]*|.*\.[a-z]{2,7}")
_KNOWN_CREDENTIAL = re.compile(
    r"\b(?:eyJ[\w-]{8}|[sr]k[-_][\w-]{16}|gh[pousr]_\w{16}|xox[a-z]-[\w-]{10}|A[KS]IA[A-Z0-9]{16})|PRIVATE KEY-----"
)
_RANDOM = re.compile(r"[0-9a-f]{32,}|(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w+/=.~-]{20,}")


@lru_cache(maxsize=4096)
def words(name: str) -> str:
    """Returns a name in snake case, so that `X-Api-Key`, `apiKey` and `user[api_key]` all end alike."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", "_", name[-100:]).strip("_").lower()


@lru_cache(maxsize=4096)
def kind_of(name: str) -> Literal["always", "perhaps", "never", "unknown"]:
    """Says whether a field with this name holds a secret."""
    name = words(name)
    if _CURSOR.search(name) or _DESCRIBES.search(name):
        return "never"
    if _ALWAYS.search(name):
        return "always"
    return "perhaps" if _PERHAPS.search(name) else "unknown"


def is_secret(name: str, value: str, *, inside_a_secret: bool = False, is_parameter: bool = False) -> bool:
    """Says whether this value is a secret.

    :param inside_a_secret: an object or element around it has a secret's name.
    :param is_parameter: it is in a query string, a form, a header or a connection. In a body, `key` names a row.
    """
    kind = kind_of(name)
    if kind == "never" or value.strip().lower() in _SWITCHES:
        return False
    if kind == "always" or (inside_a_secret and words(name) == "value"):
        is_a_count = value.isdigit() and words(name).endswith("s") and not words(name).endswith("pass")  # max_tokens
        return not is_a_count or is_distinctive(value)
    if kind == "perhaps" or inside_a_secret or (is_parameter and words(name) in ("key", "code")):
        is_key_like = len(value) >= KEY_LENGTH or any(map(str.isdigit, value))
        return is_key_like and is_distinctive(value) and " " not in value and not _FILE.fullmatch(value)
    return False


def is_distinctive(value: str) -> bool:
    """Says whether a value is too long and unusual to be ordinary data, so that it can be searched for anywhere."""
    return len(value) >= SHORTEST and not any(shape.fullmatch(value) for shape in (_WORD_OR_NUMBER, _PHRASE, _DATE))


def looks_like_a_credential(name: str, value: str) -> bool:
    """Says whether a value with an ordinary name deserves a person's look."""
    if _KNOWN_CREDENTIAL.search(value):
        return True
    is_explained = _CURSOR.search(words(name)) or _IDENTIFIER.search(words(name))
    return not is_explained and not value.startswith("/") and bool(_RANDOM.fullmatch(value))
