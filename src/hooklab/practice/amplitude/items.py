"""The things in an Amplitude tracking plan, and the values that their fields may take."""

from dataclasses import dataclass
from typing import Any

from hooklab.practice.faults import Refusal

Json = dict[str, Any]
HIDERS = [f"is_hidden_from_{place}" for place in ("dropdowns", "persona_results", "pathfinder", "timeline")]
COMMON: Json = {"description": "", "type": "any", "enum_values": None, "regex": None, "is_array_type": False}
COMMON |= {"is_hidden": False, "classifications": []}
CHOICES = {"type": {"string", "number", "boolean", "enum", "any"}, "classifications": {"PII", "SENSITIVE", "REVENUE"}}
ONCE_INGESTED = {"display_name", "is_hidden", *HIDERS}


@dataclass(frozen=True)
class Kind:
    key: str  # the field that holds an item's name
    rename: str
    defaults: Json
    missing: int = 400


KINDS = {
    "event": Kind(
        "event_type",
        "new_event_type",
        {"description": "", "display_name": None, "category": None, "tags": [], "is_active": True, "owner": None}
        | dict.fromkeys(HIDERS, False),
    ),
    "event-property": Kind("event_property", "new_event_property_value", COMMON | {"is_required": False}),
    "user-property": Kind("user_property", "new_user_property_value", COMMON, missing=404),
}


@dataclass
class Item:
    """An event type or a property. One that Amplitude has received data for is marked deleted, never removed.

    An event property is one shared item, and one more for each event type that has it. Such an item shows
    the shared fields until it is given an override, which is a set of its own.
    """

    kind: str
    name: str
    own: Json | None  # None on an event type's property that has no override
    event_type: str | None = None
    shared: "Item | None" = None
    ingested: bool = False
    deleted: bool = False
    unexpected: bool = False  # it has data, but nobody has put it in the plan

    @property
    def fields(self) -> Json:
        if self.shared is None:
            return self.own or {}
        return self.shared.fields | (self.own or {}) | {"classifications": self.shared.fields["classifications"]}

    @property
    def gone(self) -> bool:
        return self.deleted or (self.shared is not None and self.shared.deleted)

    @property
    def hidden(self) -> bool:
        return self.kind != "event-property" and any(self.fields.get(flag) for flag in ("is_hidden", HIDERS[0]))

    def shown(self) -> Json:
        state: dict[str, Json] = {
            "event": {"deleted": self.deleted or None},
            "event-property": {"event_type": self.event_type},
            "user-property": {"deleted": self.deleted},
        }
        return {KINDS[self.kind].key: self.name, **self.fields, **state[self.kind]}

    def changes(self, form: dict[str, str], categories: list[str]) -> Json:
        """A form's fields as this item would hold them. It refuses any that the item cannot take."""
        changes = {name: self._value(name, text, categories) for name, text in form.items()}
        for name, needed in (("regex", "string"), ("enum_values", "enum")):
            if changes.get(name) and (self.fields | changes)["type"] != needed:
                raise Refusal(400, f"{name} needs the type {needed}.")
        return changes

    def _value(self, name: str, text: str, categories: list[str]) -> Any:
        defaults = KINDS[self.kind].defaults
        if name not in defaults:
            raise Refusal(400, f"The practice API does not implement the field {name} here.")
        if name in ONCE_INGESTED and not self.ingested:
            raise Refusal(400, f"{name} can be set only once data has been ingested.")
        if isinstance(defaults[name], bool):
            if text not in ("true", "false"):
                raise Refusal(400, f"{name} must be true or false, not {text}.")
            return text == "true"
        if name == "category":
            return {"name": text} if text in categories else None
        is_list = isinstance(defaults[name], list)
        parts = [part.strip() for part in text.split(",") if part.strip()] if is_list else [text]
        if name in CHOICES and not set(parts) <= CHOICES[name]:
            raise Refusal(400, f"{name} must be among: {', '.join(sorted(CHOICES[name]))}.")
        return parts if is_list else text
