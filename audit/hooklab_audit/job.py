"""The user's job: finding it, calling it, and turning its result into something that can be compared."""

import asyncio
import hashlib
import importlib.util
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, Self

from hooklab_audit.report import CannotAudit

CLIENTS = ("requests", "urllib3", "httpx", "httpcore", "aiohttp")


@dataclass(frozen=True)
class Job:
    file: Path
    function: str

    @classmethod
    def named(cls, name: str) -> Self:
        file, _, function = name.rpartition(":")
        if not file or not function.isidentifier():
            raise CannotAudit(f"Name the job as FILE.py:FUNCTION, not {name}.")
        if not Path(file).is_file():
            raise CannotAudit(f"There is no file {file}.")
        return cls(Path(file).absolute(), function)

    def load(self) -> Callable[[], Any]:
        """Run the file, which can import from beside itself and from the working folder. Returns a call of the job."""
        sys.path[:0] = [str(self.file.parent), str(Path.cwd())]
        loader = SourceFileLoader("audited_job", str(self.file))
        spec = importlib.util.spec_from_file_location("audited_job", self.file, loader=loader)
        module = sys.modules["audited_job"] = importlib.util.module_from_spec(spec)  # type: ignore[arg-type]
        loader.exec_module(module)
        function = getattr(module, self.function, None)
        if not callable(function):
            raise CannotAudit(f"{self.file.name} defines no function {self.function}.")

        def call() -> Any:
            result = function()
            return comparable(asyncio.run(result) if inspect.iscoroutine(result) else result)

        return call


def comparable(value: Any, inside: frozenset[int] = frozenset()) -> Any:
    """Plain data that is equal for equal results. It reads a generator to its end, and the file at a Path.

    :param inside: the ids of the objects around it, since an object may refer back to one.
    """
    if value is None or isinstance(value, str | int):
        return value
    if id(value) in inside:
        return "..."
    of_part = partial(comparable, inside=inside | {id(value)})
    if isinstance(value, bytes | bytearray):
        return f"{len(value)} bytes, {hashlib.sha256(value).hexdigest()[:12]}"
    if isinstance(value, Path) and value.is_file():
        return comparable(value.read_bytes())
    if hasattr(value, "status_code") and hasattr(value, "content"):  # a response
        return [value.status_code, of_part(value.content)]
    if type(value).__module__.partition(".")[0] in CLIENTS and not isinstance(value, Mapping):
        return type(value).__name__  # a session or a pool, whose state is no part of a result
    if hasattr(value, "iloc"):  # pandas, whose repr is cut short, and whose index may repeat a label
        return [
            of_part(list(value.index)),
            of_part(list(getattr(value, "columns", []))),
            of_part(value.values.tolist()),
        ]
    if hasattr(value, "to_dict"):
        return of_part(value.to_dict())
    if isinstance(value, Mapping):
        return {str(key): of_part(value[key]) for key in sorted(value, key=str)}
    if isinstance(value, Iterable):
        items = [of_part(item) for item in value]
        return sorted(items, key=repr) if isinstance(value, Set) else items
    has_repr = repr(value) != object.__repr__(value)
    parts = {name: item for name, item in _attributes(value) if _counts(name, item, has_repr)}
    text = re.sub(r" at 0x[0-9a-f]+", "", repr(value)) if has_repr else None
    return [text, of_part(parts)] if parts else text


def _attributes(value: Any) -> Iterator[tuple[str, Any]]:
    slots = [name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ()) if hasattr(value, name)]
    yield from ((name, getattr(value, name)) for name in slots if not name.startswith("__"))
    yield from getattr(value, "__dict__", {}).items()


def _counts(name: str, item: Any, has_repr: bool) -> bool:
    """Whether an attribute is part of a result.

    Rows can hide in any collection. Another private attribute is more often a client or a counter.
    """
    is_collection = isinstance(item, list | tuple | dict | set) or hasattr(item, "iloc")
    return is_collection or not (has_repr or name.startswith("_"))
