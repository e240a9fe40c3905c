"""Tells a changed answer from the same one run again, in any kernel. Comments and layout do not count."""

import hashlib
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from hooklab_audit.harness.interrupts import is_learners_file

PLAIN = (str, bytes, int, float, type(None))


def of_answer(answer: Any) -> str:
    """Covers the answer's code, and the helpers and constants of the learner's that it names."""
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
    """Lists, dicts and other objects count by their type alone, since running the answer may change them."""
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
        elif isinstance(value, FunctionType) and is_learners_file(value.__code__.co_filename):
            named = [value.__globals__.get(name) for name in _names(value.__code__)]
            inside = [value.__code__, value.__defaults__, *(value.__kwdefaults__ or {}).values(), *named]
        elif isinstance(value, type) and _is_learners_class(value):
            inside = [*value.__bases__, *(item for item in vars(value).items() if item[0] != "__firstlineno__")]
        else:  # what a decorator, a property or a task wraps
            inside = [inspect.getattr_static(value, name, None) for name in ("__wrapped__", "func", "function")]
            inside += [value.fget] if isinstance(value, property) else []
            inside += [value.__func__] if isinstance(value, staticmethod | classmethod) else []
    for each in inside:
        yield from _parts(each, seen)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _is_learners_class(kind: type) -> bool:
    return kind.__module__ == "__main__" or is_learners_file(str(getattr(inspect.getmodule(kind), "__file__", None)))
