from airflow.providers.standard.operators.bash import BashOperator

from .. import _tasks

NAME = "notice_task"


def check(t, notice_task):
    dag, made = _tasks.build(t, notice_task, BashOperator, "name")
    for name, point in (
        (f"{t.word().title()} O'Hara", "prints a name with an apostrophe"),
        ("Berg   $(echo Lund)", "keeps spaces and shell syntax"),
    ):
        run = t.run(dag, params={"name": name})
        task = run.tasks[made.task_id]
        did = f"printed {_tasks.code(task.value)}" if task.state == "success" else _tasks.ending(run, task)
        t.expect(
            task.value == f"Parcel for {name}",
            point,
            f"With the name `{name}`, the task {did}. It should print `Parcel for` and that name, unchanged. "
            "Use `$NAME` in the command, between double quotes.",
        )
