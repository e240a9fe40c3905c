"""Keeps a table equal to one list of the API's. Copy this file to your DAGs folder once the provider is installed."""

from datetime import timedelta

from airflow.sdk import DAG

from your_provider.operators.load import LoadTableOperator

with DAG(
    "your_api_load",
    schedule=None,  # CHANGE: to "@daily", say, once a run that you triggered has gone well
    max_active_runs=1,  # a second run would only wait for the first
    default_args={"retries": 2, "execution_timeout": timedelta(hours=1)},
) as dag:
    LoadTableOperator(
        task_id="load_invoices",
        endpoint="v1/invoices",  # CHANGE: your list, its query, and the fields to keep
        query={"limit": 100},
        table="invoices",
        columns={"id": "BIGINT", "customer": "TEXT", "amount_cents": "BIGINT", "updated_at": "TEXT"},
        overlap=timedelta(minutes=10),  # CHANGE: to more than the longest that a change takes to appear in your API
        sqlite_file="/tmp/{{ dag.dag_id }}/warehouse.db",  # CHANGE: to sql_conn_id="warehouse", which outlives a worker
    )
