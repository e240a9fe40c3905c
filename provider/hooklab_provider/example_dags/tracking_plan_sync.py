"""Make Amplitude match the tracking plan in Notion, every night.

An Approved row becomes an event type with its description, category and event properties. A Retired
row's event type is deleted. Everything else is left alone, and nothing is written to Notion.

It needs the connections `notion` and `amplitude`, the plan's data source id in the Variable
`tracking_plan_id`, and a running triggerer.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from airflow.sdk import DAG, task

from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values
from hooklab_provider.sensors.notion import NotionRowSensor

Row = dict[str, Any]
PLAN_ID = "{{ var.value.tracking_plan_id }}"


def read_plan(notion: NotionHook, data_source_id: str) -> list[Row]:
    """Every Approved or Retired row that has a name. Raises rather than return a part."""
    rows = map(plain_values, notion.iter_rows(data_source_id))
    plan = [row for row in rows if row["Event"] and row["Status"] in ("Approved", "Retired")]
    counts = Counter(row["Event"] for row in plan)
    if repeated := sorted(name for name, count in counts.items() if count > 1):
        raise ValueError(f"These events have more than one Approved or Retired row: {repeated}")
    return plan


def apply_row(amplitude: AmplitudeTaxonomyHook, row: Row) -> Iterator[str]:
    """Write what differs, and yield what that took for the event type and each property."""
    name = row["Event"]
    if row["Status"] == "Approved":
        description = row["Description"] or None  # None leaves a field alone; "" would erase it
        yield amplitude.upsert_event_type(name, description, category=row["Category"])
        for event_property in row["Properties"]:  # always: the last try may have stopped here
            yield amplitude.upsert_event_property(event_property, name)
    elif amplitude.get_event_type(name) is None:
        yield "unchanged"
    else:
        amplitude.delete_event_type(name)
        yield "deleted"


def sync(data_source_id: str) -> dict[str, int]:
    """Safe to repeat, from any point. Returns how many items had each outcome."""
    plan = read_plan(NotionHook("notion"), data_source_id)  # all of it, before the first write
    amplitude = AmplitudeTaxonomyHook("amplitude")
    outcomes = Counter(outcome for row in plan for outcome in apply_row(amplitude, row))
    return dict(sorted(outcomes.items()))


with DAG(
    "tracking_plan_sync",
    schedule="0 2 * * *",
    catchup=False,  # a missed night needs no run of its own: each run copies the whole plan
    max_active_runs=1,  # two runs could both find an item missing, and both create it
    default_args={"retries": 3, "retry_delay": timedelta(minutes=5)},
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
    def sync_plan(data_source_id: str) -> dict[str, int]:
        return sync(data_source_id)

    wait_for_approval >> sync_plan(PLAN_ID)
