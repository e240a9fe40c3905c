from datetime import timedelta

from airflow.sdk import DAG, task

from hooklab_provider.sensors.notion import NotionRowSensor


def nightly_dag(sync):
    with DAG("nightly_sync") as dag:
        raise NotImplementedError  # a sensor, and then a task that calls sync
    return dag
