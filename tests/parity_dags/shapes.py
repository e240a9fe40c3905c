"""Mapping, trigger rules, setup and teardown, and fail_fast."""

from airflow.sdk import DAG, task, task_group


def step(task_id, **options):
    return task(lambda: task_id, task_id=task_id, **options)()


def broken(task_id):
    return task(lambda: {}["city"], task_id=task_id)()


with DAG("mapping"):
    inverse = task(lambda n: 1 / n, task_id="inverse").expand(n=task(lambda: [2, 0], task_id="numbers")())
    task(lambda values: list(values), task_id="all_done", trigger_rule="all_done")(inverse)
    inverse >> [step("all_success"), step("one_failed", trigger_rule="one_failed")]
    task(lambda n: n, task_id="empty").expand(n=task(lambda: [], task_id="nothing")()) >> step("after_empty")

    @task_group
    def group(n):
        task(lambda n: n + 1, task_id="add")(task(lambda n: n * 2, task_id="double")(n))

    group.expand(n=[1, 5])

with DAG("teardown"):
    opened = step("open")
    opened >> broken("work") >> step("close").as_teardown(setups=opened)
    refused = broken("refused")
    refused >> step("unreached") >> step("unneeded").as_teardown(setups=refused)

with DAG("fail_fast", fail_fast=True):
    broken("first") >> step("second") >> step("tidy").as_teardown()
