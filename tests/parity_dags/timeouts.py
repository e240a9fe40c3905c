"""Every kind of timeout. Nothing here ever finishes, so a slow machine changes no outcome."""

import time
from datetime import timedelta

from airflow.providers.standard.sensors.filesystem import FileSensor
from airflow.providers.standard.sensors.python import PythonSensor
from airflow.providers.standard.triggers.temporal import TimeDeltaTrigger
from airflow.sdk import DAG, BaseOperator, task
from effects import reason, says

SECOND = timedelta(seconds=1)


class Defers(BaseOperator):
    def execute(self, context):
        self.defer(trigger=TimeDeltaTrigger(timedelta(days=1)), method_name="execute", timeout=8 * SECOND)


with DAG("timeouts", default_args={"on_failure_callback": says("failure")}):
    task(lambda: time.sleep(600), task_id="execution", execution_timeout=SECOND, retries=1, retry_delay=SECOND)()
    never = {"python_callable": lambda: False, "timeout": 1, "poke_interval": 2}
    PythonSensor(task_id="poke", retries=1, **never)
    PythonSensor(task_id="soft", soft_fail=True, **never)
    PythonSensor(task_id="reschedule", mode="reschedule", **never | {"poke_interval": 8})
    FileSensor(task_id="deferred", filepath="/no/such/file", fs_conn_id="weather", deferrable=True, timeout=8)
    Defers(task_id="deferral")

with DAG("overdue", dagrun_timeout=10 * SECOND, on_failure_callback=reason):
    waits = PythonSensor(task_id="waits", python_callable=lambda: False, mode="reschedule", poke_interval=240)
    waits >> task(lambda: 1, task_id="later")()
