from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'.dags["morning"]': '.get_dag("morning")'}),
    Right(file="naive_dates"),
    Right(file="one_bag"),
]
WRONG = [
    Wrong(
        "catches: import error",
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
        "only renders",
        "Render the task instead",
        change={'task.render_template_fields({"dag_run": run})': "task.dag.test()"},
    ),
    Wrong(
        "passes when all is right",
        "should pass on a right folder",
        change={'task.render_template_fields({"dag_run": run})': "pass"},
    ),
    Wrong(
        "catches: not a template field",
        "out of `template_fields`",
        change={
            'task.render_template_fields({"dag_run": run})': (
                'task.endpoint = task.render_template(task.endpoint, {"dag_run": run})'
            )
        },
    ),
    Wrong(
        "catches: wrong path",
        "with no `s`",
        change={
            '== "v1/forecasts/2026-09-24"': '.endswith("2026-09-24")',
            '== "v1/forecasts/2026-10-01"': '.endswith("2026-10-01")',
        },
    ),
    Wrong(
        "catches: no fallback",
        "no logical date. Render",
        change={'assert endpoint(folder, None) == "v1/forecasts/2026-10-01"': "pass"},
    ),
    Wrong(
        "catches: only the fallback",
        "always uses `run_after`",
        change={'assert endpoint(folder, datetime(2026, 9, 24, tzinfo=UTC)) == "v1/forecasts/2026-09-24"': "pass"},
    ),
    Wrong(
        "catches: only the fallback",
        "always uses `run_after`",
        change={"2026, 9, 24": "2026, 10, 1", "2026-09-24": "2026-10-01"},
    ),
    Wrong(
        "catches: ds",
        "has no `ds`",
        change={'{"dag_run": run}': '{"dag_run": run, "ds": str((logical_date or run.run_after).date())}'},
    ),
    Wrong("catches: no task", "no task called `forecast`", change={'.get_task("forecast")': ".tasks[0]"}),
    Wrong(
        "catches: wrong fallback",
        "`v1/forecasts/latest`",
        change={'endpoint(folder, None) == "v1/forecasts/2026-10-01"': '"None" not in endpoint(folder, None)'},
    ),
]
