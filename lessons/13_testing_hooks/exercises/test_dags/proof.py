from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'.dags["morning"]': '.get_dag("morning")'}),
    Right(file="naive_dates"),
    Right(file="one_bag"),
]
WRONG = [
    Wrong("passes on correct code", "the same task twice", file="one_bag", change={"copy.copy(": "("}),
    Wrong("passes on correct code", "== []`.", change={"== {}": "== []"}),
    Wrong(
        "catches the bug 'import error'",
        "does not import",
        change={"assert DagBag(folder).import_errors == {}": "DagBag(folder)"},
    ),
    Wrong(
        "passes on a rewrite",
        "second right folder",
        change={
            "assert DagBag(folder).import_errors == {}": (
                "assert DagBag(folder).import_errors == {}; assert DagBag(folder).size() == 2"
            )
        },
    ),
    Wrong(
        "renders without running",
        "Render the task instead",
        change={'task.render_template_fields({"dag_run": run})': "task.dag.test()"},
    ),
    Wrong(
        "passes on correct code",
        "before you compare",
        change={'task.render_template_fields({"dag_run": run})': "pass"},
    ),
    Wrong(
        "catches the bug 'not a template field'",
        "out of `template_fields`",
        change={
            'task.render_template_fields({"dag_run": run})': (
                'task.endpoint = task.render_template(task.endpoint, {"dag_run": run})'
            )
        },
    ),
    Wrong(
        "catches the bug 'wrong path'",
        "with no `s`",
        change={
            '== "v1/forecasts/2026-09-24"': '.endswith("2026-09-24")',
            '== "v1/forecasts/2026-10-01"': '.endswith("2026-10-01")',
        },
    ),
    Wrong(
        "catches the bug 'no fallback'",
        "no logical date. Render",
        change={'assert endpoint(folder, None) == "v1/forecasts/2026-10-01"': "pass"},
    ),
    Wrong(
        "catches the bug 'only the fallback'",
        "always uses `run_after`",
        change={'assert endpoint(folder, date) == "v1/forecasts/2026-09-24"': "pass"},
    ),
    Wrong(
        "catches the bug 'only the fallback'",
        "always uses `run_after`",
        change={"2026, 9, 24": "2026, 10, 1", "2026-09-24": "2026-10-01"},
    ),
    Wrong(
        "catches the bug 'ds'",
        "has no `ds`",
        change={'{"dag_run": run}': '{"dag_run": run, "ds": str((logical_date or run.run_after).date())}'},
    ),
    Wrong("catches the bug 'no task'", "no task called `forecast`", change={'.get_task("forecast")': ".tasks[0]"}),
    Wrong(
        "catches the bug 'wrong fallback'",
        "`v1/forecasts/latest`",
        change={'endpoint(folder, None) == "v1/forecasts/2026-10-01"': '"None" not in endpoint(folder, None)'},
    ),
]
