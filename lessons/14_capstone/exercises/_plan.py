"""A random tracking plan in Notion, and an Amplitude project that differs from it in every way the lesson names."""

import re
from copy import deepcopy

from hooklab.practice.notion.store import written

PAGE = 3  # fewer than the Approved rows, and than the Retired ones, so that a filtered query has pages too
REASONS = {
    "deleted": " It had been soft-deleted, so a create gets `409`: restore it, then update it.",
    "hidden": " It is hidden, so lists leave it out: ask for it by name.",
    "padded": " Its row has spaces around the name: strip them.",
}


class World:
    """Starts a new scenario. `approved` and `retired` say what the plan asks for."""

    def __init__(self, t):
        t.fresh()
        t.notion.shorten_pages(PAGE)
        self.t, self.source = t, t.notion.add_source(t.word())
        self.approved, self.retired, self.rows, self.began = {}, [], {}, {}
        word, add = t.word, t.amplitude.add
        self.new, self.stale, revived, veiled, blank = (f"{word().title()} {symbol} ø{word()}" for symbol in "#&?%+")
        self.doomed, hidden, gone, absent, draft = (f"{word()} {symbol}2 {word()}" for symbol in "#?&%#")
        old, kept, lost, category = {"category": {"name": "Booking"}, "owner": word()}, word(), word(), word()

        add("event", self.stale, description=word(), **old)
        add("event-property", kept, self.stale, type="number", description=word())
        add("event-property", lost, self.stale, ingested=True, deleted=True)
        add("event-property", word(), self.stale)
        add("event", revived, ingested=True, deleted=True, description=word())
        add("event", veiled, ingested=True, is_hidden_from_dropdowns=True, description=word())
        add("event", blank, description=word(), **old)
        add("event", self.doomed)
        padded = add("event", word()).name
        add("event", hidden, ingested=True, is_hidden_from_dropdowns=True)
        add("event", gone, ingested=True, deleted=True)
        add("event", draft, description=word())
        add("event", f"{absent} {word()}", description=word(), **old)  # in no row, but begins like a Retired one
        self.began = {revived: "deleted", lost: "deleted", veiled: "hidden", hidden: "hidden", padded: "padded"}

        middle = [
            (self.new, "Approved", f"{word()} *{word()}*, 5% & more.", f"{word()} & co", [kept, f"{word()} #1"]),
            (f"{self.stale} ", "Approved", word(), category, [kept, lost, word()]),
            (revived.replace(" ", " *", 1) + "*", "Approved", word(), category, [word()]),
            (veiled, "Approved", word(), "Booking", []),
            (blank, "Approved", "", None, []),
            ("", "Approved", word(), None, []),
            (f" {padded} ", "Retired", word(), None, []),
            (gone, "Retired", word(), None, []),
            (absent, "Retired", word(), word(), [word()]),
            (draft, "Draft", word(), word(), [word()]),
            (word(), "Draft", word(), None, []),
        ]
        t.random.shuffle(middle)
        # Whichever end a read starts from, its first page holds something to delete, and a Draft with a taken name.
        self.add_row(self.doomed, "Retired")
        self.add_row(self.stale, "Draft", word())
        for values in middle:
            self.add_row(*values)
        self.add_row(self.stale, "Draft", word())
        self.add_row(hidden, "Retired")
        self.remember()

    def add_row(self, name, status, description="", category=None, properties=()):
        cells = {"Event": name, "Status": status, "Description": description, "Category": category}
        row = self.t.notion.add_row(self.source, cells | {"Properties": properties})
        name = name.replace("*", "").strip()  # stars mark a bold piece
        if name and status == "Approved":
            fields = {"description": description.replace("*", "") or None, "category": category}
            self.approved[name], self.rows[name] = fields | {"properties": list(properties)}, row
        elif name and status == "Retired":
            self.retired.append(name)

    def edit(self, name, column, value):
        self.t.notion.write(self.source, {column: written(self.source.columns[column], value)}, self.rows[name])
        self.approved[name][column.lower()] = value

    def items(self):
        """The fields of everything that Amplitude has and that is not deleted."""
        amplitude = self.t.amplitude
        live = {(i.kind, i.name, i.event_type): deepcopy(i.fields) for i in amplitude.items if not i.gone}
        return live | {("category", name, None): {} for name in amplitude.categories.values()}

    def cells(self):
        return {row.id: (row.in_trash, row.values | {"Synced": None}) for row in self.t.notion.rows.values()}

    def remember(self):
        self.items_before, self.cells_before = self.items(), deepcopy(self.cells())

    def difference(self):
        """The first way in which Amplitude does not match the plan, as (point, words), or None."""
        return next(self._differences(), None)

    def _differences(self):
        now, before, planned = self.items(), self.items_before, set()
        for _, name, _ in now:
            if name != name.strip():
                yield (
                    "strips the spaces",
                    f"Amplitude has an event type named `{name!r}`. Strip each name before you use it.",
                )
        for (kind, name, owner), fields in before.items():
            if name in self.retired or owner in self.retired:
                continue
            if (kind, name, owner) not in now:
                yield (
                    "leaves everything else alone",
                    f"the {kind} `{name}` is gone. Delete only an event type whose row is Retired.",
                )
            asked = self.approved.get(name, {}) if kind == "event" else {}
            for field, value in fields.items():
                if now[kind, name, owner][field] != value and not asked.get(field):
                    why = (
                        "It is blank in Notion, so keep the old value."
                        if field in asked
                        else "No Approved row asks that."
                    )
                    yield "leaves everything else alone", f"the {field} of `{name}` has changed. {why}"
        for name in self.approved:
            if ("event", name, None) not in now:
                why = REASONS.get(self.began.get(name)) or self._unread()
                yield "copies each event type", f"the Approved `{name}` is not in Amplitude.{why}"
        for name, wanted in self.approved.items():
            event, why = now["event", name, None], REASONS.get(self.began.get(name), "")
            held = {"description": event["description"], "category": (event["category"] or {}).get("name")}
            for field, value in held.items():
                if wanted[field] and value != wanted[field]:
                    if field == "category" and ("category", wanted[field], None) not in now:
                        why = " That category has to be created first."
                    yield f"copies each {field}", f"the {field} of `{name}` is `{value}`, not `{wanted[field]}`.{why}"
            for part in wanted["properties"]:
                if ("event-property", part, name) not in now:
                    why = " An event type that exists may still lack some of its own."
                    why = REASONS.get(self.began.get(part), why)
                    yield "copies each property", f"`{name}` lacks its event property `{part}`.{why}"
                planned |= {("event-property", part, name), ("event-property", part, None)}
            planned |= {("event", name, None), ("category", wanted["category"], None)}
        for name in self.retired:
            if ("event", name, None) in now:
                why = REASONS.get(self.began.get(name)) or self._unread()
                yield "deletes Retired event types", f"the Retired `{name}` is still in Amplitude.{why}"
        for kind, name, _ in now.keys() - before.keys() - planned:
            yield "adds nothing else", f"Amplitude has a new {kind}, `{name}`, that no Approved row asks for."
        if self.cells() != self.cells_before:
            yield (
                "leaves the plan unchanged",
                "the plan in Notion has changed. Write nothing there, unless to `Synced`.",
            )

    def _unread(self):
        pages = [sent.reply.json for sent in self.t.wire if is_query(sent.request) and sent.reply.status == 200]
        return " Your last page from Notion still had `has_more: true`." if pages and pages[-1]["has_more"] else ""


def is_query(request):
    return bool(re.search(r"^/v1/(data_sources/.*/query|search)$", request.path))


def is_write(request):
    return request.method != "GET" and not is_query(request)


def outage(world):
    world.t.notion.fail_next(503, after=1, times=None, only="/query")
    return "Notion kept responding with `503` after the first page"


def cut(world):
    world.t.notion.cap_results(PAGE)
    return "Notion marked its result `incomplete`"


def contradiction(world):
    world.add_row(world.doomed, "Approved", world.t.word())
    return "One event had both an Approved and a Retired row"


def reversed_contradiction(world):
    world.add_row(world.new, "Retired")
    return "One event had both a Retired and an Approved row"


def retired_twice(world):
    world.add_row(world.doomed, "Retired")
    return "One event had two Retired rows"


def twice(world):
    world.add_row(world.new, "Approved", world.t.word())
    return "One event had two Approved rows"


def lookalike(world):
    world.add_row(f"{world.new} ", "Approved", world.t.word())
    return "Two rows had names that differed only by a space at the end"


TROUBLES = (outage, cut, contradiction, reversed_contradiction, twice, retired_twice, lookalike)
