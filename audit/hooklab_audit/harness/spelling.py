"""The words that name a secret, and the ways in which clients and servers may write one."""

import html
import json
import re
from collections.abc import Iterable

SECRET_WORD = (
    r"authorization|cookie|secret|token(?!_type)|passw(?:or)?d|pwd|passphrase|signature|credentials?|assertion"
    r"|(?:api|access|subscription|private|secret)[-_]?key"
)


def spelt(secret: str) -> str:
    """A pattern for all of a secret's spellings."""
    return "".join(map(_spellings, secret))


def found_in(text: str, secrets: Iterable[str]) -> set[str]:
    likely = (secret for secret in secrets if secret and _longest_plain_part(secret) in text)
    return {secret for secret in likely if re.search(spelt(secret), text)}


def hidden(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(found_in(text, secrets), key=len, reverse=True):  # one secret may hold another
        text = re.sub(spelt(secret), "***", text)
    return text


def _longest_plain_part(secret: str) -> str:
    """What every spelling of a secret has in common."""
    return max(re.split(r"[^A-Za-z0-9]", secret), key=len)


def _spellings(character: str) -> str:
    """A pattern for a character as it is, or as a URL, a form, JSON or HTML escapes it. Clients differ in which."""
    if character.isascii() and character.isalnum():
        return character
    utf8, code = character.encode(errors="replace"), ord(character)
    written = {character, "\\" + character, json.dumps(character)[1:-1], html.escape(character), utf8.decode("latin-1")}
    written |= {f"\\u{code:04x}", f"&#{code};", f"&#x{code:x};"} | ({"+"} if character == " " else set())
    percent = "".join(f"%(?:25)*{byte:02x}" for byte in utf8)
    return "(?i:" + "|".join([percent, *map(re.escape, sorted(written, key=len, reverse=True))]) + ")"
