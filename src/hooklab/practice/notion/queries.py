"""Filters and sorts."""

import operator
from collections.abc import Callable
from datetime import datetime
from typing import Any

from hooklab.practice.notion.store import Row, Source
from hooklab.practice.notion.values import bad_body, fields, invalid, items, moment, unimplemented

Test = Callable[[Any, Any], bool]
EQUALITY: dict[str, Test] = {"equals": operator.eq, "does_not_equal": operator.ne}
CONTAINMENT: dict[str, Test] = {"contains": operator.contains, "does_not_contain": lambda a, b: b not in a}
TEXT: dict[str, Test] = EQUALITY | CONTAINMENT | {"starts_with": str.startswith, "ends_with": str.endswith}
ORDER = (operator.gt, operator.lt, operator.ge, operator.le)
NUMBER = ("greater_than", "less_than", "greater_than_or_equal_to", "less_than_or_equal_to")
DATE = ("after", "before", "on_or_after", "on_or_before")
OPERATORS: dict[str, dict[str, Test]] = {
    "title": TEXT,
    "rich_text": TEXT,
    "select": EQUALITY,
    "status": EQUALITY,
    "checkbox": EQUALITY,
    "multi_select": CONTAINMENT,
    "number": EQUALITY | dict(zip(NUMBER, ORDER, strict=True)),
    "date": {"equals": operator.eq} | dict(zip(DATE, ORDER, strict=True)),
}
OPERANDS: dict[str, tuple[type, ...]] = {"number": (int, float), "checkbox": (bool,)}
RELATIVE_DATES = "past_week past_month past_year this_week next_week next_month next_year"
TIMESTAMPS = ("created_time", "last_edited_time")


def matcher(source: Source, filter: Any, depth: int = 0) -> Callable[[Row], bool]:
    if not isinstance(filter, dict):
        raise bad_body("body.filter should be an object.")
    for word, combine in (("and", all), ("or", any)):
        if list(filter) == [word]:
            if depth == 2:
                raise bad_body("body.filter may nest `and` and `or` only two deep.")
            parts = [matcher(source, part, depth + 1) for part in items(filter[word], f"body.filter.{word}")]
            return lambda row: combine(part(row) for part in parts)
    kind, read = _subject(source, filter, "body.filter")
    keys = [key for key in filter if key not in ("property", "timestamp", "type")]
    if keys != [filter.get("timestamp", kind)] and (kind, keys) != ("title", ["rich_text"]):
        raise invalid(f"The filter does not match the property's type: it should have one key, {kind}.")
    test = _test(kind, filter[keys[0]], f"body.filter.{keys[0]}")
    return lambda row: test(read(row))


def _test(kind: str, condition: Any, where: str) -> Callable[[Any], bool]:
    names = " ".join(OPERATORS[kind]) + ("" if kind == "checkbox" else " is_empty is_not_empty")
    if len(fields(condition, where, names, RELATIVE_DATES if kind == "date" else "")) != 1:
        raise bad_body(f"{where} should have exactly one of: {names}.")
    [(name, operand)] = condition.items()
    if name in ("is_empty", "is_not_empty"):
        if operand is not True:
            raise bad_body(f"{where}.{name} should be `true`.")
        return lambda value: (value is None) == (name == "is_empty")
    if type(operand) not in OPERANDS.get(kind, (str,)):
        raise bad_body(f"{where}.{name} has the wrong type.")
    compare, whole_day = OPERATORS[kind][name], kind == "date" and len(operand) == 10
    operand = moment(operand, f"{where}.{name}") if kind == "date" else operand

    def test(value: Any) -> bool:
        if value is None:
            return bool(name.startswith("does_not"))
        return compare(value.date(), operand.date()) if whole_day else compare(value, operand)

    return test


def sort(source: Source, rows: list[Row], sorts: Any) -> None:
    for entry in reversed(items(sorts, "body.sorts")):
        kind, read = _subject(source, fields(entry, "body.sorts[]", "property timestamp direction"), "body.sorts[]")
        if entry.get("direction") not in ("ascending", "descending"):
            raise bad_body('body.sorts[].direction should be "ascending" or "descending".')
        if kind == "multi_select":
            raise unimplemented("sorting by a multi-select")
        key = read
        if kind in ("select", "status"):  # options sort in the order of the schema
            options = _column(source, entry["property"]).options
            key = lambda row: options.index(read(row))  # noqa: B023, E731 (used at once)
        filled = sorted((row for row in rows if read(row) is not None), key=key, reverse=entry["direction"][0] == "d")
        rows[:] = [*filled, *(row for row in rows if read(row) is None)]


def _column(source: Source, name: Any) -> Any:
    for column in source.columns.values():
        if name in (column.name, column.id):
            return column
    raise invalid(f"{name} is not a property that exists.")


def _subject(source: Source, entry: dict[str, Any], where: str) -> tuple[str, Callable[[Row], Any]]:
    """The type of the property or timestamp that an entry names, and how to read it from a row."""
    if entry.get("timestamp") in TIMESTAMPS and "property" not in entry:
        read: Callable[[Row], datetime] = operator.attrgetter(entry["timestamp"])
        return "date", read
    if "property" not in entry or "timestamp" in entry:
        raise bad_body(f"{where} should name either a property or a timestamp.")
    column = _column(source, entry["property"])
    if column.type not in OPERATORS:
        raise unimplemented(f"filtering or sorting by a {column.type} property")
    return column.type, lambda row: column.comparable(row.values[column.name])
