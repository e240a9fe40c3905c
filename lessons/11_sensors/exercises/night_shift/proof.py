from hooklab.checking import Right, Wrong

DELTA = "execution_delta=timedelta(hours=6, minutes=30)"

RIGHT = [
    Right(change={'external_task_id="load_vans"': 'external_task_ids=["load_vans"], retries=1'}),
    Right(change={DELTA: ("execution_date_fn=lambda date: (date - timedelta(days=1)).replace(hour=22, minute=30)")}),
]
WRONG = [
    Wrong(
        "finds last night's run",
        "your logical date minus theirs",
        change={"execution_delta=timedelta(hours=6, minutes=30),": ""},
    ),
    Wrong("finds last night's run", "your logical date minus theirs", change={"=timedelta(": "=-timedelta("}),
    Wrong("finds last night's run", "your logical date minus theirs", change={"hours=6, minutes=30": "days=1"}),
    Wrong(
        "watches load_vans", "the whole run", change={'external_task_id="load_vans",': "", ', "upstream_failed"': ""}
    ),
    Wrong(
        "fails when load_vans cannot succeed",
        "state `failed`, and your sensor went on",
        change={'failed_states=["failed", "upstream_failed"],': ""},
    ),
    Wrong("fails when load_vans cannot succeed", "state `upstream_failed`", change={', "upstream_failed"': ""}),
    Wrong(
        "accepts only a success", "vans not loaded", change={"mode=": 'allowed_states=["success", "skipped"], mode='}
    ),
    Wrong("fails when load_vans cannot succeed", "somebody is told", change={"mode=": "soft_fail=True, mode="}),
    Wrong("fails when load_vans cannot succeed", "ended as `success`", change={'"load_vans"': '"unload"'}),
    Wrong(
        "runs",
        "ValueError",
        change={DELTA: "execution_date_fn=lambda d: d.replace(day=d.day - 1, hour=22, minute=30)"},
    ),
    Wrong(
        "keeps waiting for an unfinished task",
        "up_for_retry",
        change={'"upstream_failed"': '"upstream_failed", "up_for_retry"'},
    ),
]
