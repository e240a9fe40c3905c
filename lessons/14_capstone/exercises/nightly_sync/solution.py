from datetime import timedelta

from airflow.sdk import DAG, task

from hooklab_provider.sensors.notion import NotionRowSensor


def nightly_dag(sync):
    plan_id = "{{ var.value.tracking_plan_id }}"
    with DAG("nightly_sync", schedule="0 2 * * *", max_active_runs=1) as dag:
        approval = NotionRowSensor(
            task_id="wait_for_approval",
            http_conn_id="notion",
            data_source_id=plan_id,
            filter={"property": "Status", "status": {"equals": "Approved"}},
            deferrable=True,
            timeout=timedelta(hours=2),
        )

        @task(retries=3, execution_timeout=timedelta(minutes=30))
        def sync_plan(data_source_id):
            return sync(data_source_id)

        approval >> sync_plan(plan_id)
    return dag
