"""Callbacks and notifiers, and a task that treats the process and its operator as its own."""

import os
import sys
import warnings
from datetime import timedelta

from airflow.sdk import DAG, BaseOperator, task
from airflow.sdk.exceptions import AirflowSkipException
from effects import Tell, breaks, reason, says

EVERY = {f"on_{kind}_callback": says(kind) for kind in ("execute", "success", "failure", "retry", "skipped")}
RETRY = {"retries": 1, "retry_delay": timedelta(0)}


class Untidy(BaseOperator):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.tries = []

    def execute(self, context):
        self.tries.append(context["ti"].try_number)
        if self.tries == [1]:
            os.environ["PARITY_LEFT"] = "behind"
            os.chdir("/")
            print("to stderr", file=sys.stderr)
            warnings.warn("careful", stacklevel=1)
            sys.exit(3)
        return [self.tries, os.environ.get("PARITY_LEFT"), os.getcwd() == "/"]


with DAG("succeeds", default_args=EVERY, on_success_callback=[reason, Tell("got {{ ti.xcom_pull('untidy') }}")]):

    @task
    def skips():
        raise AirflowSkipException("not today")

    skips()
    Untidy(task_id="untidy", **RETRY)

with DAG("fails", on_failure_callback=[breaks, reason, Tell("{{ ti.task_id }} broke")], on_success_callback=reason):
    tell = Tell("try {{ ti.try_number }}: {{ exception }}")

    @task(on_retry_callback=tell, on_failure_callback=[breaks, tell], **RETRY)
    def load():
        return 1 / 0

    load()
