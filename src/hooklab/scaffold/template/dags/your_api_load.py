"""Saves one list from the API. Copy this file to your Airflow's DAGs folder once the provider is installed."""

from datetime import timedelta

from airflow.sdk import DAG

from your_provider.operators.api import SaveRecordsOperator

with DAG(
    "your_api_load",
    schedule=None,  # CHANGE: to "@daily", say, once a run that you triggered has gone well
    default_args={"retries": 2, "execution_timeout": timedelta(hours=1)},
) as dag:
    SaveRecordsOperator(
        task_id="save_invoices",
        endpoint="v1/invoices",  # CHANGE: your list, and its query
        query={"limit": 100},
        target="/tmp/{{ dag.dag_id }}/invoices.jsonl",  # CHANGE: to storage that outlives a worker
    )
