"""Assets, and the rest of what takes a scheduler that outlives one run."""

from datetime import timedelta

from airflow.sdk import DAG, Asset, DeadlineAlert, DeadlineReference, Metadata, SyncCallback, task
from effects import late

rows = Asset("rows")

with DAG("producer"):

    @task(outlets=[rows])
    def write():
        yield Metadata(rows, {"count": 3})

    @task(inlets=[rows])
    def read(inlet_events=None):
        return inlet_events[rows][-1].extra

    write() >> read()

with DAG("consumer", schedule=[rows]):
    task(lambda triggering_asset_events=None: len(triggering_asset_events), task_id="causes")()

missed = DeadlineAlert(DeadlineReference.DAGRUN_LOGICAL_DATE, timedelta(seconds=1), SyncCallback(late))
with DAG("unscheduled", deadline=missed):
    task(lambda: 1, task_id="pooled", pool="nobody_made_this")()
