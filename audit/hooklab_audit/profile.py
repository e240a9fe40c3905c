"""What a recording cannot show about an API. The user gives it in a TOML file, or with options."""

import tomllib
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from hooklab_audit.report import CannotAudit

TYPES = {str: "a string", int: "a whole number", dict: "a table", list: "a list"}


@dataclass(frozen=True)
class Response:
    """A response of the API's, as the profile gives it.

    In its headers and body, `{wait}` becomes the seconds to wait, and `{reset}` the Unix time at which that ends.
    """

    status: int
    body: str = ""
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Profile:
    safe: list[str] = field(default_factory=list)
    waive: list[str] = field(default_factory=list)
    connection: dict[str, Any] = field(default_factory=dict)
    idempotency_keys: list[str] = field(default_factory=list)
    ignore_parameters: list[str] = field(default_factory=list)
    row_count: str = ""  # the field in which a response promises the rows of a download
    rate_limit: Response | None = None
    errors: list[Response] = field(default_factory=list)


def read(path: Path) -> Profile:
    try:
        return _profile(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise CannotAudit(f"Cannot read the profile {path}: {error.strerror}.") from None
    except ValueError as error:
        raise CannotAudit(f"The profile {path} has a mistake: {error}") from None


def _profile(given: dict[str, Any]) -> Profile:
    kinds: dict[str, type] = {each.name: list for each in fields(Profile)}
    _check_table("", given, kinds | {"connection": dict, "rate_limit": dict, "row_count": str})
    for name in ("safe", "waive", "idempotency_keys", "ignore_parameters"):
        for item in given.get(name, []):
            _check_type(f"each item of {name}", item, str)
    errors = [_response(f"errors[{number}]", each) for number, each in enumerate(given.get("errors", []), 1)]
    rate_limit = _response("rate_limit", given["rate_limit"]) if "rate_limit" in given else None
    if rate_limit and not any(mark in f"{rate_limit.headers}{rate_limit.body}" for mark in ("{wait}", "{reset}")):
        raise ValueError("rate_limit does not say how long to wait. Put {wait} or {reset} in its headers or its body.")
    return replace(Profile(**given), errors=errors, rate_limit=rate_limit)


def _response(name: str, given: Any) -> Response:
    _check_type(name, given, dict)
    _check_table(f"{name}.", given, {"status": int, "body": str, "headers": dict})
    if not 200 <= given.get("status", 0) <= 599:
        raise ValueError(f"{name} needs a status from 200 to 599.")
    for header, value in given.get("headers", {}).items():
        _check_type(f"{name}.headers.{header}", value, str)
        if not (header.replace("-", "_").isidentifier() and f"{header}{value}".isascii() and value.isprintable()):
            raise ValueError(f"{name}.headers.{header} is not a valid header.")
    return Response(**given)


def _check_table(prefix: str, table: dict[str, Any], kinds: dict[str, type]) -> None:
    for name, value in table.items():
        if name not in kinds:
            raise ValueError(f"there is no setting {prefix}{name}. The settings here are: {', '.join(kinds)}.")
        _check_type(prefix + name, value, kinds[name])


def _check_type(name: str, value: Any, kind: type) -> None:
    if type(value) is not kind:
        raise ValueError(f"{name} must be {TYPES[kind]}, and is {value!r:.60}.")
