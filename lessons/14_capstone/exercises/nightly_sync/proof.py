from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"deferrable=True": 'mode="reschedule"', '"0 2 * * *"': "timedelta(days=1)"}),
    Right(file="another_way"),
]
WRONG = [
    Wrong(
        "does nothing at parse time",
        "tracking_plan_id` at parse time",
        change={
            '"{{ var.value.tracking_plan_id }}"': 'Variable.get("tracking_plan_id")',
            "DAG, task": "DAG, Variable, task",
        },
    ),
    Wrong("runs daily", "once a day", change={'"0 2 * * *"': '"* 2 * * *"'}),
    Wrong("allows one run at a time", "Allow one", change={", max_active_runs=1": ""}),
    Wrong("limits the sensor's wait", "six hours or less", change={"timeout=timedelta(hours=2),": ""}),
    Wrong(
        "passes the plan's id", "It needs the value of the Variable", change={"sync(data_source_id)": "sync(plan_id)"}
    ),
    Wrong("waits for approval", "upstream of the sync", change={"approval >> ": ""}),
    Wrong("waits for approval", "upstream of the sync", change={'"equals": "Approved"': '"does_not_equal": "Draft"'}),
    Wrong(
        "waits for approval",
        "upstream of the sync",
        change={"approval >> ": "", "deferrable=True": 'mode="reschedule"', "wait_for_approval": "a_wait"},
    ),
    Wrong("frees the worker slot", "held its worker slot", change={"deferrable=True,": ""}),
    Wrong("retries a failed sync", "Give its task `retries`", change={"retries=3,": ""}),
    Wrong("has an execution_timeout", "`execution_timeout`", change={", execution_timeout=timedelta(minutes=30)": ""}),
    Wrong(
        "calls the sync from one task",
        "One task should call it",
        change={"approval >> sync_plan(plan_id)": "approval >> sync_plan(plan_id)\napproval >> sync_plan(plan_id)"},
    ),
    Wrong("runs daily", "once a day", change={'"0 2 * * *"': '"0 2 * * 1-5"'}),
]
