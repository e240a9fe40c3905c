"""Replaces the secrets in a recording with made-up ones, and proves that none is left."""

import base64
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from hooklab_harness.secrets import Secrets, bodies, fields_of, in_connection, in_value, mask
from hooklab_harness.secrets.names import KEY_LENGTH, looks_like_a_credential

MADE_UP = "made-up-secret-"
MADE_UP_NUMBER = "999000000000"  # for a number, so that JSON stays JSON
MADE_UP_BYTES = b"made-up-s"  # how a made-up key begins, once it is decoded
MADE_UP_PEM = re.compile(rf"{MADE_UP}\d+-pem-(rsa|ec)")  # a replay gets a new key in its place
BASE64 = re.compile(r"(?:[A-Za-z0-9+/]{4}){5,}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?|[\w-]{22,}={1,2}")
HEX = re.compile(r"(?:[0-9a-fA-F]{2}){16,}")
MOST_LISTED = 8
Connections = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Message:
    """One request or reply. A reply has no URL, and its body is no longer compressed by Content-Encoding."""

    place: str  # such as "the reply to request 2"
    url: str
    headers: list[tuple[str, str]]
    body: bytes

    def without(self, secrets: Secrets) -> Self:
        is_sent = bool(self.url)
        content_type = next((value for name, value in self.headers if name.lower() == "content-type"), "")
        body = secrets.hide_body(self.body, content_type, is_sent=is_sent)

        def header(name: str, value: str) -> str:
            if name.lower() == "content-length":
                return str(len(body)) if self.body else value  # the reply to a HEAD has a length and no body
            return secrets.hide_value(name, value, is_sent=is_sent)

        headers = [(name, header(name, value)) for name, value in self.headers]
        return replace(self, url=secrets.hide_value("", self.url, is_sent=True), headers=headers, body=body)

    def texts(self) -> Iterator[str]:
        yield self.url
        yield from (f"{name}: {value}" for name, value in self.headers)
        yield from map(bodies.text_of, [self.body, *_packed_inside(self.body)])


def is_made_up(value: str) -> bool:
    return value.startswith((MADE_UP, MADE_UP_NUMBER, MADE_UP_BYTES.hex(), base64.b64encode(MADE_UP_BYTES).decode()))


def with_keys(data: Any) -> Any:
    """Connections or Variables, with a new private key wherever the recording had one."""
    if isinstance(data, dict):
        return {name: with_keys(value) for name, value in data.items()}
    if isinstance(data, str) and (found := MADE_UP_PEM.fullmatch(data.strip())):
        return _new_key(found[1])
    if isinstance(data, str):  # a string of JSON
        return MADE_UP_PEM.sub(lambda found: json.dumps(_new_key(found[1]))[1:-1], data)
    return data


class Scrubber:
    """Learns the secrets of a whole recording. One secret gets one replacement, so that a replay agrees with it."""

    def __init__(self, messages: list[Message], connections: Connections, variables: dict[str, str | None]) -> None:
        self._replacements: dict[str, str] = {}
        self._own = {secret for connection in connections.values() for secret in own_secrets(connection)}
        self.secrets = Secrets(replacement=self._made_up)
        for connection in connections.values():
            for name, secret in _named_secrets(connection):
                self.secrets.add(name, secret)
        for name, value in variables.items():
            for secret in in_value(name, value or ""):
                self.secrets.add(name, secret)
                self._own.add(secret)
        for message in messages:
            self.secrets.learn_message(message.url, message.headers, message.body)
        for number, connection in enumerate(connections.values()):
            login = connection.get("login") or ""
            if len(login) >= KEY_LENGTH and login not in self.secrets.names:  # perhaps a key
                self._replacements[login] = f"made-up-login-{number}"
                self.secrets.add("login", login)

    def connection(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Returns a connection with made-up secrets."""
        own = own_secrets(fields)

        def scrubbed(name: str, value: Any) -> Any:
            if isinstance(value, dict) and name == "extra":
                return {key: scrubbed(key, item) for key, item in value.items()}
            if not isinstance(value, str):
                return json.loads(self.secrets.hide(json.dumps({name: value}))).popitem()[1]
            if name in ("login", "password") and value.strip() in own:
                return self._made_up(value)
            return self.secrets.hide_value(name, value)

        return {name: scrubbed(name, value) for name, value in fields.items()}

    def for_display(self, text: str) -> str:
        """Returns a message for a person, with `***` for each secret."""
        return mask(text, self.secrets.names)

    def leftovers(self, messages: list[Message], connections: Connections) -> list[str]:
        """Says which secrets are still there, and where. It also looks where nothing can be replaced."""
        places = [(each.place, text) for each in [*messages, *_as_messages(connections)] for text in each.texts()]
        left = (
            f"the value of {self.secrets.names[match.secret]}, in {place}"
            for place, text in places
            for view in {text, re.sub(r"[\0\r\n]|\\[rn]", "", text)}  # UTF-16, and base64 that is wrapped in lines
            for match in self.secrets.search.matches(view)
            if not is_made_up(match.secret)
        )
        return list(dict.fromkeys(left))

    def summary(self, messages: list[Message], connections: Connections) -> str:
        """Says what was replaced in these scrubbed messages, and what a person should still look at."""
        names = list(self.secrets.all_names)
        lines = [f"Replaced the values of: {listed(names, 24)}." if names else "Found no secret to replace."]
        suspects: dict[str, str] = {}
        for message in [*messages, *_as_messages(connections)]:
            for field in fields_of(message.url, message.headers, message.body):
                is_replaced = "made-up-" in field.value or is_made_up(field.value)
                if looks_like_a_credential(field.name, field.value) and not is_replaced:
                    suspects.setdefault(field.name, f"{field.name or 'a value'} in {message.place}")
        if suspects:
            lines += [f"Not replaced, but these look like credentials: {listed(list(suspects.values()))}."]
        return "\n".join([*lines, "Your data is not replaced. Read the cassette before you commit it."])

    def _made_up(self, secret: str) -> str:
        secret = secret.strip()
        number = f"{len(self._replacements):03}"
        made_up = MADE_UP_NUMBER + number if secret.isdigit() else MADE_UP + number
        if secret in self._own and not secret.isdigit():  # a hook may decode or parse it
            made_up = _shaped_like(secret, number) or made_up
        return self._replacements.setdefault(secret, made_up)


def _shaped_like(secret: str, number: str) -> str:
    """A made-up key with the same encoding and length, or nothing if the secret is not a key."""
    if "PRIVATE KEY-----" in secret:
        is_short = len(secret) < 400  # an RSA key is several times longer than an elliptic-curve one
        return f"{MADE_UP}{number}-pem-{'ec' if is_short else 'rsa'}"
    content = MADE_UP_BYTES + number.encode()
    if HEX.fullmatch(secret):
        return content.ljust(len(secret) // 2, b"-").hex()
    if BASE64.fullmatch(secret):
        return base64.b64encode(content.ljust(len(secret.rstrip("=")) * 3 // 4, b"-")).decode()
    return ""


def _new_key(kind: str) -> str:
    from cryptography.hazmat.primitives.asymmetric import ec, rsa
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = ec.generate_private_key(ec.SECP256R1()) if kind == "ec" else rsa.generate_private_key(65537, 2048)
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def own_secrets(connection: dict[str, Any]) -> set[str]:
    """Returns a connection's secrets."""
    return {secret for _, secret in _named_secrets(connection)}


def _named_secrets(connection: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yields the name and the value of each secret in a connection. A login with no password may be a key."""
    if not connection.get("password") and (login := (connection.get("login") or "").strip()):
        yield "login", login
    yield from in_connection(connection)


def listed(items: list[str], most: int = MOST_LISTED) -> str:
    more = f", and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def _as_messages(connections: Connections) -> list[Message]:
    return [Message(f"the connection {id}", "", [], json.dumps(each).encode()) for id, each in connections.items()]


def _packed_inside(body: bytes) -> Iterator[bytes]:
    """Yields the gzip files within a body, as in a multipart upload, and the members of a zip archive."""
    yield from (bodies.GZIP + part for part in body.split(b"\r\n\r\n" + bodies.GZIP)[1:])
    with suppress(zipfile.BadZipFile, RuntimeError), zipfile.ZipFile(io.BytesIO(body)) as archive:
        for member in archive.infolist():
            with archive.open(member) as file:
                yield file.read(bodies.MAX_UNPACKED)
