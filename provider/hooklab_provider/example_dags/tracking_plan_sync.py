"""Make Amplitude match the tracking plan in Notion, every night.

An Approved row becomes an event type with its description, category and event properties. A Retired
row's event type is deleted. Everything else is left alone, and nothing is written to Notion.

With the param `dry_run`, a run lists the writes that it would make, and makes none. A scheduled run is
real. The first is at the next 02:00 UTC, so you can unpause the DAG and try a dry run before it.

It needs the connections `notion` and `amplitude`, the plan's data source id in the Variable
`tracking_plan_id`, and a running triggerer.
"""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import chain
from typing import Any

from airflow.sdk import DAG, CronTriggerTimetable, Param, get_current_context, task

from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values
from hooklab_provider.sensors.notion import NotionRowSensor

Row = dict[str, Any]
PLAN_ID = "{{ var.value.tracking_plan_id }}"
COLUMNS = ["Event", "Status", "Description", "Category", "Properties"]
INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")  # characters of no width, which pasting brings
log = logging.getLogger(__name__)


@dataclass
class Write:
    """One change to Amplitude: in words, and as a call that returns its outcome."""

    text: str
    send: Callable[[], str]
    counted: bool = True  # the counts are of event types and properties, not categories


def tidy(name: str | None) -> str:
    """A name as it looks: single spaces between its words, none round it, and one spelling of each accent."""
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", name or "").split()))


def tidy_row(row: Row) -> Row:
    """A blank description or category becomes None, which leaves the field alone. "" would erase it."""
    return {
        "Event": tidy(row["Event"]),
        "Status": row["Status"],
        "Description": row["Description"].strip() if tidy(row["Description"]) else None,
        "Category": tidy(row["Category"]) or None,
        "Properties": [name for name in dict.fromkeys(map(tidy, row["Properties"])) if name],
    }


def read_plan(notion: NotionHook, data_source_id: str) -> list[Row]:
    """Every Approved or Retired row that has a name. Raises rather than return a part."""
    rows = [tidy_row(plain_values(page)) for page in notion.iter_rows(data_source_id, columns=COLUMNS)]
    plan = [row for row in rows if row["Event"] and row["Status"] in ("Approved", "Retired")]
    counts = Counter(row["Event"] for row in plan)
    if repeated := sorted(name for name, count in counts.items() if count > 1):
        raise ValueError(f"These events have more than one Approved or Retired row: {repeated}")
    return plan


def category_writes(amplitude: AmplitudeTaxonomyHook, plan: list[Row]) -> Iterator[Write]:
    wanted = {row["Category"] for row in plan if row["Status"] == "Approved" and row["Category"]}
    held = {category["name"] for category in amplitude.list_categories()}
    for name in sorted(wanted - held):
        yield Write(f"add category {name!r}", partial(amplitude.upsert_category, name), counted=False)


def row_writes(amplitude: AmplitudeTaxonomyHook, row: Row) -> Iterator[Write]:
    """What Amplitude lacks for one row. Finding that out only reads."""
    name = row["Event"]
    event = amplitude.get_event_type(name)
    if row["Status"] == "Retired":
        if event:
            yield Write(f"delete event type {name!r}", partial(delete, amplitude, name))
        return
    held = {item["event_property"] for item in amplitude.list_event_properties(name)} if event else set()
    changes = differences(row, event or {})
    if changes or not event:
        text = f"{'update' if event else 'add'} event type {name!r} {changes or ''}".strip()
        yield Write(text, partial(amplitude.upsert_event_type, name, **changes))
    for part in row["Properties"]:  # always: the last try may have stopped here
        if part not in held:
            yield Write(f"add property {part!r} to {name!r}", partial(amplitude.upsert_event_property, part, name))


def differences(row: Row, event: dict[str, Any]) -> dict[str, str]:
    wanted = {"description": row["Description"], "category": row["Category"]}
    held = {"description": event.get("description"), "category": (event.get("category") or {}).get("name")}
    return {field: value for field, value in wanted.items() if value and value != held[field]}


def delete(amplitude: AmplitudeTaxonomyHook, name: str) -> str:
    amplitude.delete_event_type(name)
    return "deleted"


def sync(data_source_id: str, dry_run: bool = False) -> dict[str, int] | list[str]:
    """Safe to repeat, from any point. Returns how many items had each outcome or, in a dry run, the writes."""
    plan = read_plan(NotionHook("notion"), data_source_id)  # all of it, before the first write
    amplitude = AmplitudeTaxonomyHook("amplitude")
    writes = chain(category_writes(amplitude, plan), *(row_writes(amplitude, row) for row in plan))
    return describe(writes) if dry_run else apply(writes, plan)


def describe(writes: Iterable[Write]) -> list[str]:
    texts = [write.text for write in writes]
    for text in texts:
        log.info("Would %s", text)
    return texts


def apply(writes: Iterable[Write], plan: list[Row]) -> dict[str, int]:
    outcomes: Counter[str] = Counter()
    for write in writes:
        outcome = write.send()
        log.info("%s: %s", write.text, outcome)
        outcomes[outcome] += write.counted
    items = len(plan) + sum(len(row["Properties"]) for row in plan if row["Status"] == "Approved")
    outcomes["unchanged"] += items - outcomes.total()
    return {outcome: count for outcome, count in sorted(outcomes.items()) if count}


with DAG(
    "tracking_plan_sync",
    schedule=CronTriggerTimetable("0 2 * * *", timezone="UTC", run_immediately=timedelta(0)),
    catchup=False,  # of the nights that were missed, only the latest gets a run: each run copies the whole plan
    max_active_runs=1,  # a slow run could undo a later one, with its older plan
    default_args={"retries": 3, "retry_delay": timedelta(minutes=5)},
    params={"dry_run": Param(False, type="boolean", description="List the writes, and make none.")},
    doc_md=__doc__,
) as dag:
    wait_for_approval = NotionRowSensor(
        task_id="wait_for_approval",
        http_conn_id="notion",
        data_source_id=PLAN_ID,
        filter={"property": "Status", "status": {"equals": "Approved"}},
        deferrable=True,
        timeout=timedelta(hours=2),
    )

    # Reading and writing share a task, so that a retry never applies a stale plan from an XCom.
    @task(execution_timeout=timedelta(minutes=30), multiple_outputs=False)
    def sync_plan(data_source_id: str) -> dict[str, int] | list[str]:
        return sync(data_source_id, dry_run=get_current_context()["params"]["dry_run"])

    wait_for_approval >> sync_plan(PLAN_ID)
