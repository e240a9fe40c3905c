"""The Amplitude practice API's state, and the control that changes it from outside."""

from typing import Any

from hooklab.practice.amplitude.items import KINDS, Item
from hooklab.practice.api import Api
from hooklab.practice.faults import control

BUILT_IN = (
    "user_id",
    "device_id",
    "_time",
    "event_id",
    "amplitude_id",
    "location_lat",
    "location_lng",
    "server_upload_time",
    "session_id",
)


class Project(Api):
    name = "amplitude"
    host = "amplitude.test"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.api_key, self.secret_key = self.digest("key")[:32], self.digest("secret")[:32]
        self.categories: dict[int, str] = {4100: "Booking"}
        self.last_category = 4100
        self.items: list[Item] = []
        self.add("event", "Parcel Booked", ingested=True, description="Booked.", category={"name": "Booking"})
        self.add("event", "Label Printed", ingested=True, deleted=True)
        self.add("event", "Debug Ping", ingested=True, is_hidden_from_dropdowns=True)
        self.add("event-property", "weight_kg", "Parcel Booked", ingested=True, type="number")
        self.add("event-property", "service", "Parcel Booked", ingested=True, deleted=True)
        for name in BUILT_IN:
            self.add("user-property", name, ingested=True, description=None, type=None)
        self.add("user-property", "gp:plan", ingested=True)

    @property
    def credentials(self) -> dict[str, str]:
        return {"api_key": self.api_key, "secret_key": self.secret_key}

    @property
    def connections(self) -> dict[str, dict[str, str]]:
        return {"amplitude": {"login": self.api_key, "password": self.secret_key}}

    def add(
        self,
        kind: str,
        name: str,
        event_type: str | None = None,
        *,
        ingested: bool = False,
        deleted: bool = False,
        **fields: Any,
    ) -> Item:
        """Put an item in the plan. `kind` is "event", "event-property" or "user-property".

        On an event type, a brand-new property's fields become the shared ones. Any other's become an override.
        """
        item = Item(kind, name, KINDS[kind].defaults | fields, event_type, ingested=ingested, deleted=deleted)
        if event_type is not None:
            item.shared = self.find(kind, name)
            if item.shared is None:
                item.shared = self.add(kind, name, **fields)
                item.own = None
            else:
                item.own = item.shared.fields | fields
            item.shared.ingested |= ingested
        self.items.append(item)
        return item

    def find(self, kind: str, name: str, event_type: str | None = None) -> Item | None:
        """An item, even a deleted one."""
        return next((i for i in self.items if (i.kind, i.name, i.event_type) == (kind, name, event_type)), None)

    def dependants(self, item: Item) -> list[Item]:
        """An event type's properties, or a shared property's items on event types."""
        if item.kind == "event":
            return [other for other in self.items if other.event_type == item.name]
        return [other for other in self.items if other.shared is item]

    @control
    def ingest(self, event_type: str) -> None:
        """Do what an app does by sending an event: the event type has data. If it is not planned, it is unexpected."""
        event = self.find("event", str(event_type))
        if event is None:
            event = self.add("event", str(event_type))
            event.unexpected = True
        event.ingested = True
