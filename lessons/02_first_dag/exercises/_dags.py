"""What this lesson's checks share."""

import os

from hooklab.checking import expect


def fresh(t):
    """Begin a scenario whose token is in the environment, as the lesson's is."""
    t.fresh()
    os.environ["WEATHER_TOKEN"] = t.weather.token


def sent_nothing(t):
    expect.no_request_at_parse_time(t, "Your function", "Send requests only from inside a task.")


def parse(t, factory, *arguments, task_ids=()):
    """Build the learner's DAG, and stop if that sent a request or left out a task."""
    from airflow.sdk import DAG

    dag, error = t.attempt(lambda: factory(*arguments))
    if isinstance(error, TypeError) and "XComArg" in str(error):
        t.fail(
            "leaves values to run time",
            f"Building the DAG raised `TypeError: {error}`. At parse time a task's result is only a placeholder, so "
            "pass it to another task and use its value there.",
        )
    if error:
        raise error
    got = "`None`" if dag is None else f"a `{type(dag).__name__}`"
    t.expect(isinstance(dag, DAG), "returns a DAG", f"Your function returned {got}. Return the DAG itself.")
    sent_nothing(t)
    t.expect(
        dag.tasks,
        "has the tasks",
        "Your DAG has no tasks. A `@task` function joins the DAG only when you call it inside the `with` block.",
    )
    for id in task_ids:
        t.expect(
            id in dag.task_ids,
            "has the tasks",
            f"Your DAG has the task ids `{dag.task_ids}`, and needs `{id}`. A `@task` takes its function's name, "
            "unless you give it a `task_id`.",
        )
    return dag


def run(t, dag):
    """Run the DAG, and name a refused token."""
    result = t.run(dag)
    if any(sent.reply.status == 401 for sent in t.wire):
        t.fail(
            "authenticates",
            "The response was a 401. Each check has new credentials, so use the `weather` connection, or read "
            "`WEATHER_TOKEN` inside the task and send it as a Bearer token.",
        )
    return result


def succeeded(t, result):
    """Stop at a failed task, and name the misconception behind its error where that is plain."""
    for task in result.tasks.values():
        if task.state == "failed" and "string indices must be integers" in task.error:
            t.fail(
                "parses the body",
                f"`{task.task_id}` raised `{task.error}`, so it has a string where it expects a dict. "
                "`HttpOperator` returns a string unless you give it a `response_filter`.",
            )
    t.succeeded(result)
