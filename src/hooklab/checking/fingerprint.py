"""Tells a changed answer from the same one run again, in any kernel. Comments and layout do not count."""

import dis
import hashlib
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CellType, CodeType, FunctionType
from typing import Any

from hooklab_harness.interrupts import is_users_file

PLAIN = (str, bytes, int, float, type(None))


def of_answer(answer: Any) -> str:
    """A digest of the answer's code, and of the helpers and constants of the learner's that it names."""
    return _digest(_parts(answer, set()))


def of_file(source: str) -> str:
    try:
        return of_answer(compile(source, "answer.py", "exec"))
    except (SyntaxError, ValueError, RecursionError):
        return of_answer(source)


def _digest(parts: Iterator[object]) -> str:
    digest = hashlib.sha256()
    with suppress(RecursionError):
        for part in parts:
            digest.update(ascii(part).encode())
    return digest.hexdigest()[:12]


def _parts(value: Any, seen: set[int]) -> Iterator[object]:
    """The plain values that make up an answer.

    Outside a class body, a list or a dict counts by its type alone, since running the answer may change it.
    """
    inside: list[Any] = []
    if isinstance(value, PLAIN):
        yield value
    elif isinstance(value, tuple | frozenset):
        inside = list(value) if isinstance(value, tuple) else sorted(map(of_answer, value))
    elif id(value) not in seen:
        seen.add(id(value))
        yield value.__name__ if isinstance(value, type | FunctionType) else type(value).__name__
        if isinstance(value, CodeType):
            inside = [value.co_code, value.co_names, value.co_varnames, value.co_consts]
        elif isinstance(value, FunctionType) and is_users_file(value.__code__.co_filename):
            named = [value.__globals__.get(name) for name in _names(value.__code__)]
            named += [_held(cell) for cell in value.__closure__ or ()]
            inside = [value.__code__, value.__defaults__, *(value.__kwdefaults__ or {}).values(), *named]
        elif isinstance(value, type) and _is_learners_class(value):
            body = {name: each for name, each in vars(value).items() if name != "__firstlineno__"}
            inside = [*value.__bases__, *body, *map(_frozen, body.values())]
        else:  # what a decorator, a property or a task wraps
            inside = [inspect.getattr_static(value, name, None) for name in ("__wrapped__", "func", "function")]
            inside += [value.fget] if isinstance(value, property) else []
            inside += [value.__func__] if isinstance(value, staticmethod | classmethod) else []
    for each in inside:
        yield from _parts(each, seen)


def _held(cell: CellType) -> Any:
    with suppress(ValueError):  # it is empty
        return cell.cell_contents


def _frozen(value: Any) -> Any:
    if isinstance(value, dict | list):
        return tuple(map(_frozen, [*value, *value.values()] if isinstance(value, dict) else value))
    return frozenset(value) if isinstance(value, set) else value


def _names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _is_learners_class(kind: type) -> bool:
    return kind.__module__ == "__main__" or is_users_file(str(getattr(inspect.getmodule(kind), "__file__", None)))
