"""The user's job: finding it, calling it, and turning its result into something that can be compared."""

import asyncio
import hashlib
import importlib.util
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, Self

from hooklab_audit.report import CannotAudit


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


def comparable(value: Any) -> Any:
    """Plain data that is equal for equal results. It reads a generator to its end, and the file at a Path."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, bytes | bytearray):
        return f"{len(value)} bytes, {hashlib.sha256(value).hexdigest()[:12]}"
    if isinstance(value, Path) and value.is_file():
        return comparable(value.read_bytes())
    if hasattr(value, "status_code") and hasattr(value, "content"):  # a response
        return [value.status_code, comparable(value.content)]
    if hasattr(value, "to_dict"):  # a data frame, whose repr is cut short
        return comparable(value.to_dict())
    if isinstance(value, Mapping):
        return {str(key): comparable(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        items = [comparable(item) for item in value]
        return sorted(items, key=repr) if isinstance(value, Set) else items
    if repr(value) == object.__repr__(value):
        public = {name: item for name, item in getattr(value, "__dict__", {}).items() if name[0] != "_"}
        return comparable(public or None)
    return re.sub(r" at 0x[0-9a-f]+", "", repr(value))
