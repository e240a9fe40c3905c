"""`--record`: run the job once against the real service, and save a cassette that holds no secret."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import vcr
import yaml
from vcr.persisters.filesystem import CassetteNotFoundError
from vcr.serialize import serialize
from vcr.serializers import yamlserializer

from hooklab_audit import credentials, lookups
from hooklab_audit.cassette import origin
from hooklab_audit.harness.resolver import ROUTES, Resolver
from hooklab_audit.harness.spelling import spelt
from hooklab_audit.job import Job
from hooklab_audit.report import CannotAudit

OF_THIS_MACHINE = ("verify", "verify_ssl", "cert", "proxy", "proxies")
LONG_ENOUGH = 8  # a shorter secret is replaced only where it stands as a word


class Nowhere:
    """A vcrpy persister that keeps the unscrubbed cassette off the disk."""

    @staticmethod
    def load_cassette(*_: Any, **__: Any) -> None:
        raise CassetteNotFoundError

    @staticmethod
    def save_cassette(*_: Any, **__: Any) -> None:
        pass


def record(job: Job, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK):  # found out now, since the job may run only once
        raise CannotAudit(f"Cannot write in {path.parent}, so the job was not run.")
    if ROUTES in os.environ:  # started from a lesson, whose practice APIs have no real address
        Resolver(json.loads(os.environ[ROUTES]))
    names: list[str] = []
    variables: dict[str, str | None] = {}

    def noted(kind: str, name: str, usual: Callable[[], Any]) -> Any:
        if kind == "connection":
            names.append(name)
            return usual()
        variables[name] = usual()
        return variables[name]

    lookups.intercept(noted)
    recorder, failure = vcr.VCR(record_mode="all", decode_compressed_response=True), None
    recorder.register_persister(Nowhere)
    with recorder.use_cassette("unsaved") as cassette:
        try:
            job.load()()
        except CannotAudit:
            raise
        except (Exception, SystemExit) as error:
            failure = error
    stored = yaml.safe_load(serialize({"requests": cassette.requests, "responses": cassette.responses}, yamlserializer))
    connections = {name: fields for name in dict.fromkeys(names) if (fields := lookups.fields_of(name))}
    stand_ins = _stand_ins(stored["interactions"], connections, variables)
    if failure:
        text = _scrubbed(f"{type(failure).__name__}: {failure}", dict.fromkeys(stand_ins, "***"))
        raise CannotAudit(f"The job raised, so nothing was saved. {' '.join(text.split())[:400]}")
    if not stored["interactions"]:
        raise CannotAudit("The job sent no request that vcrpy could see, so nothing was saved.")
    stored["connections"] = {name: _portable(each) for name, each in connections.items() if _is_the_apis(each, stored)}
    stored = _scrubbed(stored, stand_ins)
    for interaction in stored["interactions"]:
        _mend_length(interaction["response"])
    with path.open("x", encoding="utf-8") as file:
        yaml.safe_dump(stored, file, allow_unicode=True)


def _is_the_apis(connection: dict[str, Any], stored: dict[str, Any]) -> bool:
    """A connection to anything else, such as a warehouse, is left out, so that no replay can have it."""
    requests = [each["request"] for each in stored["interactions"]]
    sent = f"{requests} {[secret for request in requests for secret in _in_headers(request)]}"
    signed_in = bool(_pattern(_in_connection(connection)).search(sent))
    if not (host := connection.get("host")):
        return signed_in
    url = urlsplit(host if "://" in host else f"//{host}")
    asked = {origin(request["uri"])[1:] for request in requests}
    if port := connection.get("port") or url.port:
        return (url.hostname, port) in asked
    return any(name == url.hostname and (port in (80, 443) or signed_in) for name, port in asked)


def _portable(connection: dict[str, Any]) -> dict[str, Any]:
    extra = {name: value for name, value in connection["extra"].items() if name not in OF_THIS_MACHINE}
    return {name: value for name, value in (connection | {"extra": extra}).items() if value}


def _stand_ins(interactions: list[Any], connections: dict[str, dict[str, Any]], variables: Any) -> dict[str, str]:
    """Each secret, and its replacement. One secret has one, so a replay agrees."""
    secrets = [secret for connection in connections.values() for secret in _in_connection(connection)]
    secrets += credentials.in_data(variables)
    for interaction in interactions:
        request, response = interaction["request"], interaction["response"]
        secrets += [*_in_headers(request), *_in_headers(response), *credentials.in_data(request["uri"])]
        for body in (request["body"], response["body"]["string"]):
            secrets += credentials.in_data(_parsed(body))
    stand_ins = {
        secret: f"{credentials.MADE_UP}{n:03}" for n, secret in enumerate(dict.fromkeys(filter(None, secrets)))
    }
    for number, connection in enumerate(connections.values()):
        if len(login := connection.get("login") or "") >= 2 * LONG_ENOUGH:  # perhaps a key
            stand_ins.setdefault(login, f"made-up-login-{number}")
    return stand_ins


def _in_connection(connection: dict[str, Any]) -> list[str]:
    login = "" if connection.get("password") else (connection.get("login") or "").strip()  # alone, it may be a key
    return list(filter(None, [login, *credentials.in_connection(connection)]))


def _in_headers(message: dict[str, Any]) -> list[str]:
    values = [(name, _text(value)) for name, values in message["headers"].items() for value in values]
    in_links = [
        secret
        for _, value in values
        for url in re.findall(r"https?://[^\s<>]+", value)
        for secret in credentials.in_data(url)
    ]
    return [secret for name, value in values for secret in credentials.in_header(name, value)] + in_links


def _parsed(body: Any) -> Any:
    if isinstance(body, dict | list):
        return body
    with suppress(ValueError):
        return json.loads(_text(body))
    return dict(parse_qsl(_text(body)))


def _text(value: Any) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value or "")


def _pattern(secrets: Iterable[str]) -> re.Pattern[str]:
    """With a group for each secret."""
    parts = [spelt(s) if len(s) >= LONG_ENOUGH else rf"(?<![\w-]){spelt(s)}(?![\w-])" for s in secrets]
    return re.compile("|".join(f"({part})" for part in parts) or "(?!)")


def _scrubbed(data: Any, stand_ins: dict[str, str]) -> Any:
    longest_first = sorted(stand_ins, key=len, reverse=True)
    pattern = _pattern(longest_first)

    def stand_in(found: re.Match[str]) -> str:
        return stand_ins[longest_first[(found.lastindex or 0) - 1]]

    def scrub(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: scrub(item) for key, item in value.items()}
        if isinstance(value, list):
            return [scrub(item) for item in value]
        if isinstance(value, bytes):
            return scrub(value.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        return pattern.sub(stand_in, value) if isinstance(value, str) else value

    return scrub(data)


def _mend_length(response: dict[str, Any]) -> None:
    body = response["body"]["string"] or b""
    for name in response["headers"]:
        if name.lower() == "content-length":
            response["headers"][name] = [str(len(body if isinstance(body, bytes) else body.encode()))]


if __name__ == "__main__":
    try:
        record(Job.named(sys.argv[1]), Path(sys.argv[2]))
    except (CannotAudit, OSError) as error:
        sys.exit(f"\n{error}")
