from datetime import timedelta

from airflow.sdk import DAG, task

from hooklab_provider.sensors.notion import NotionRowSensor


def nightly_dag(sync):
    raise NotImplementedError
