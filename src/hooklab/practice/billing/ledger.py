"""The billing API's invoices and its clock, and the controls that change them while a client reads."""

from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from hooklab.practice.billing.oauth import OAuth
from hooklab.practice.faults import control

Json = dict[str, Any]
START = datetime(2026, 10, 1, 9, tzinfo=UTC)
LATEST = 300  # seconds: no change becomes visible later than this after its updated_at
INVOICES, MAX_INVOICES = 250, 50_000
CUSTOMERS = ("Fjord Foods", "Tromsø Tools", "O'Fallon Books", "Kite & Kayak", "Birch, Moss", "Harbour Bikes")


def stamp(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%S}Z"


class Ledger(OAuth):
    """The invoices, the clock, and the controls that change them.

    Each change takes `after`: it happens once so many more requests for invoices or exports have been answered.
    """

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.now = START  # only a control moves it, so changes tie unless time passes between them
        self.coming: list[tuple[int, str, tuple[Any, ...]]] = []  # (requests still to answer, method, arguments)

    @cached_property
    def invoices(self) -> dict[int, Json]:
        """Every invoice by id, tombstones included. They are made on first use, since most checks never look."""
        ages = {id: 1 + int(self.digest("edited", id)[:8], 16) % (30 * 24) for id in range(1, INVOICES + 1)}
        return {id: self._new(id, START - timedelta(hours=hours)) for id, hours in ages.items()}

    def state_digest(self) -> str:
        _ = self.invoices  # so that it is the same before and after their first use
        return super().state_digest()

    @property
    def live(self) -> list[Json]:
        """The invoices that have not been deleted."""
        return [invoice for invoice in self.invoices.values() if not invoice["deleted"]]

    @control
    def add_invoices(self, count: int = 1, *, late_by: int = 0, after: int = 0) -> None:
        """Add invoices. With `late_by`, their `updated_at` is so many seconds before they appear."""
        if type(count) is not int or not 1 <= count <= MAX_INVOICES - len(self.invoices):
            raise ValueError(f"count must be 1 or more, and the practice API holds {MAX_INVOICES} invoices at most")
        self._plan(after, "_add", count, _lateness(late_by))

    @control
    def update_invoices(self, ids: list[int], *, late_by: int = 0, after: int = 0) -> None:
        """Change these invoices' amounts. A deleted one stays deleted."""
        self._plan(after, "_update", self._known(ids), _lateness(late_by))

    @control
    def delete_invoices(self, ids: list[int], *, late_by: int = 0, after: int = 0) -> None:
        """Leave only a tombstone of each of these invoices."""
        self._plan(after, "_delete", self._known(ids), _lateness(late_by))

    @control
    def pass_time(self, seconds: int, *, after: int = 0) -> None:
        """Move the API's clock on. Tokens and signed URLs age with it."""
        self._plan(after, "_pass", duration(seconds))

    @control
    def expire_tokens(self, *, after: int = 0) -> None:
        """End every access token issued by then, before its time."""
        self._plan(after, "age_tokens", 86_400)

    def count_request(self) -> None:
        """Let the changes happen that were waiting for this request to be answered."""
        coming, self.coming = self.coming, []
        for after, method, arguments in coming:
            self._plan(after - 1, method, *arguments)

    def _plan(self, after: int, method: str, *arguments: Any) -> None:
        if type(after) is not int or after < 0:
            raise ValueError("after must be a whole number, 0 or more")
        if after:
            self.coming.append((after, method, arguments))
        else:
            getattr(self, method)(*arguments)

    def _known(self, ids: list[int]) -> list[int]:
        if not isinstance(ids, list | tuple | range) or any(id not in self.invoices for id in ids):
            raise ValueError(f"ids must be a list of invoice ids, from 1 to {len(self.invoices)}")
        return list(ids)

    def _pass(self, seconds: int) -> None:
        self.now += timedelta(seconds=seconds)
        self.age_tokens(seconds)

    def _add(self, count: int, late_by: timedelta) -> None:
        for id in range(len(self.invoices) + 1, len(self.invoices) + 1 + count):
            self.invoices[id] = self._new(id, self.now - late_by)

    def _update(self, ids: list[int], late_by: timedelta) -> None:
        for id in ids:
            if not (old := self.invoices[id])["deleted"]:
                self.invoices[id] = old | {"amount_cents": old["amount_cents"] + 500} | self._edited(old, late_by)

    def _delete(self, ids: list[int], late_by: timedelta) -> None:
        for id in ids:
            if not (old := self.invoices[id])["deleted"]:
                self.invoices[id] = {"id": id, **self._edited(old, late_by), "deleted": True}

    def _edited(self, old: Json, late_by: timedelta) -> Json:
        return {"updated_at": max(old["updated_at"], stamp(self.now - late_by))}

    def _new(self, id: int, edited: datetime) -> Json:
        dice = int(self.digest("invoice", id)[:12], 16)
        invoice = {"id": id, "customer": CUSTOMERS[dice % len(CUSTOMERS)], "amount_cents": 100 * (dice % 997)}
        return invoice | {"updated_at": stamp(edited), "deleted": False}


def duration(seconds: int) -> int:
    """Refuse a number of seconds that the clock cannot move on by."""
    if type(seconds) is not int or not 0 <= seconds <= 366 * 86_400:
        raise ValueError("seconds must be a whole number, from 0 to a year")
    return seconds


def _lateness(seconds: int) -> timedelta:
    if type(seconds) is not int or not 0 <= seconds <= LATEST:
        raise ValueError(f"late_by must be a whole number from 0 to {LATEST}, which is the API's promise")
    return timedelta(seconds=seconds)
