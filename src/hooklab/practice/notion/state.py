"""The Notion practice API's state, and the controls that change it from outside."""

from datetime import datetime, timedelta
from typing import Any

from hooklab.practice.api import Api
from hooklab.practice.faults import control
from hooklab.practice.notion.edits import CountedDict
from hooklab.practice.notion.paging import Result
from hooklab.practice.notion.store import PLAN, START, Row, Source, WikiSource, plan_columns, written
from hooklab.practice.notion.values import Column, Json, bad_body, invalid, uuid

MAX_ROWS = 50_000


class NotionState(Api):
    name = "notion"
    host = "api.notion.test"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.token = "ntn_practice" + self.digest("token")[:20]
        self.seconds = 0  # the logical clock: each write moves it on by 20
        self.sources: dict[str, Source] = {}
        self.rows: dict[str, Row] = {}
        self.result_cap = 10_000
        self.cap_shown_early = False  # put request_status on a query's first page instead of its last
        self.page_limit = 100
        self.page_caps: list[int] = []  # the most that each coming page of results may hold
        self.cursor_epoch = 0
        self._results: dict[object, Result] = {}  # of the latest queries and searches, for their later pages
        self.add_source("Tracking plan ideas")
        self.add_source("Tracking plan", in_trash=True)
        self.plan = self.add_source("Tracking plan")
        self.depots = self.add_source("Norway", [Column("Depot", "title")], database="Depots")
        self.add_source("Sweden", [Column("Depot", "title")], database="Depots")
        self.unshared = self.add_source("Budget", shared=False)
        for values in PLAN:
            self.add_row(self.plan, dict(zip(self.plan.columns, values, strict=False)))
        self.seconds += 24 * 3600

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, CountedDict(value) if name == "rows" else value)

    @property
    def credentials(self) -> dict[str, str]:
        return {"token": self.token}

    @property
    def connections(self) -> dict[str, dict[str, str]]:
        return {"notion": {"password": self.token}}

    @property
    def landmarks(self) -> dict[str, str]:
        return {
            "database_id": self.plan.database_id,
            "data_source_id": self.plan.id,
            "depots_database_id": self.depots.database_id,
            "unshared_database_id": self.unshared.database_id,
        }

    @property
    def now(self) -> datetime:
        return START + timedelta(minutes=self.seconds // 60)

    def add_source(self, title: str, columns: list[Column] | None = None, database: str = "", **flags: bool) -> Source:
        """A new data source (with the tracking plan's columns by default), in a named database or one of its own."""
        id = uuid(self.seed, "source", len(self.sources))
        by_name = {column.name: column for column in columns or plan_columns()}
        self.sources[id] = Source(id, uuid(self.seed, database or id), database or title, title, by_name, **flags)
        return self.sources[id]

    def add_to_wiki(self, wiki: Source, title: str) -> Source:
        """A new database inside `wiki`, which makes that data source a wiki."""
        source = self.add_source(title)
        self.sources[source.id] = WikiSource(**vars(source), wiki_id=wiki.id)
        return self.sources[source.id]

    def add_row(self, source: Source, values: Json) -> Row:
        """A new row from plain values, such as {"Event": "Parcel Lost", "Status": "Draft"}."""
        return self.write(source, {name: written(source.columns[name], value) for name, value in values.items()})

    def write(self, source: Source, properties: Any, row: Row | None = None) -> Row:
        """Change a row, or make one. Nothing changes unless every property is valid."""
        if not isinstance(properties, dict):
            raise bad_body("body.properties should be an object.")
        columns, values = source.columns | {column.id: column for column in source.columns.values()}, {}
        for name, sent in properties.items():
            if name not in columns:
                raise invalid(f"{name} is not a property that exists.")
            values[columns[name].name] = columns[name].accept(sent)
            if columns[name].type == "relation":
                self._check_related(source, values[columns[name].name])
        if row is None:
            id, empty = uuid(self.seed, "row", len(self.rows)), {n: c.empty for n, c in source.columns.items()}
            row = self.rows[id] = Row(id, source.id, self.now, self.now, empty, columns["title"].name)
        for name, value in values.items():
            columns[name].remember(value)
        row.values |= values
        row.last_edited_time = self.now
        self.seconds += 20
        return row

    def _check_related(self, source: Source, pages: list[Json]) -> None:
        for page in pages:
            if page["id"] not in self.rows or self.rows[page["id"]].source_id != source.id:
                raise invalid(f"The related data source has no page with ID: {page['id']}.")

    @control
    def add_rows(self, count: int) -> None:
        """Add this many approved events to the tracking plan."""
        if not 0 <= count <= MAX_ROWS - len(self.rows):
            raise ValueError(f"the practice API holds {MAX_ROWS} rows at most")
        for _ in range(count):
            event = f"Event {len(self.rows) + 1}"
            self.add_row(self.plan, {"Event": event, "Description": f"About {event}.", "Status": "Approved"})

    @control
    def share(self, database_id: str, shared: bool = True) -> None:
        """Do what a person does in Notion's menu: connect a database to the integration, or disconnect it."""
        sources = [source for source in self.sources.values() if source.database_id == database_id]
        if not sources:
            raise ValueError(f"there is no database {database_id}")
        for source in sources:
            source.shared = bool(shared)

    @control
    def shorten_pages(self, size: int) -> None:
        """Put at most this many results on a page, whatever page_size says."""
        self.page_limit = max(1, int(size))

    @control
    def cap_results(self, rows: int) -> None:
        """Cut a query short after this many rows instead of 10,000."""
        self.result_cap = max(1, int(rows))

    @control
    def expire_cursors(self) -> None:
        """Make every cursor given out so far invalid."""
        self.cursor_epoch += 1
