from datetime import timedelta

from airflow.sdk import task


def report_task():
    @task.bash
    def name(data_interval_start=None, data_interval_end=None):
        return f"echo report-{data_interval_start.date()}-to-{data_interval_end.date() - timedelta(1)}"

    name()
