"""Copy the tracking plan from Notion to Amplitude every night.

It needs the connections `notion` and `amplitude`, and the plan's data source id in the Variable `tracking_plan_id`.
"""

from collections import Counter
from datetime import timedelta
from typing import Any

from airflow.sdk import DAG, task

from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values
from hooklab_provider.sensors.notion import NotionRowSensor

PLAN_ID = "{{ var.value.tracking_plan_id }}"


@task
def read_plan(data_source_id: str) -> list[dict[str, Any]]:
    return [plain_values(row) for row in NotionHook("notion").iter_rows(data_source_id)]


@task
def apply_plan(plan: Any) -> dict[str, int]:
    amplitude = AmplitudeTaxonomyHook("amplitude")
    approved = [row for row in plan if row["Status"] == "Approved"]
    return dict(
        Counter(amplitude.upsert_event_type(r["Event"], r["Description"], category=r["Category"]) for r in approved)
    )


with DAG("tracking_plan_sync", schedule="0 2 * * *", max_active_runs=1) as dag:
    approved = NotionRowSensor(
        task_id="wait_for_approval",
        http_conn_id="notion",
        data_source_id=PLAN_ID,
        filter={"property": "Status", "status": {"equals": "Approved"}},
        deferrable=True,
        timeout=timedelta(hours=2),
    )
    plan = read_plan(PLAN_ID)
    approved >> plan
    apply_plan(plan)
