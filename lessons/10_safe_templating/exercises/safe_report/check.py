from airflow.sdk import DAG

from hooklab.errors import CourseError

from .. import _tasks

NAME = "report_dag"

COLUMN = "Only `city` and `status` are allowed, so list them in an `enum`."
DAY = 'The day must be a real date, written like 2026-10-01: see `format="date"`.'
LIMIT = "The limit must be a whole number from 1 to 10."
# SQLite would run each of these without complaint, so only the answer's own rules can stop them.
REFUSED = [
    ("column", "recipient", COLUMN),
    ("column", "business_date", COLUMN),
    ("column", "city || recipient", COLUMN),
    ("column", "recipient || status", COLUMN),
    ("column", "rowid", COLUMN),
    ("column", "CITY", COLUMN),
    ("day", "yesterday", DAY),
    ("day", "2026-02-30", DAY),
    ("day", "20261001", DAY),
    ("day", "2026-1-5", DAY),
    ("day", "2026-10-01' OR '1'='1", DAY),
    ("day", 20261001, 'A `format` ignores numbers, so the day also needs `type="string"`.'),
    ("limit", 0, LIMIT),
    ("limit", -1, LIMIT),
    ("limit", 11, LIMIT),
    ("limit", "99", 'A `maximum` ignores strings, so the limit also needs `type="integer"`.'),
    ("limit", "1 + 99", LIMIT),
    ("limit", 2.5, LIMIT),
]


def parcels(t, day, initial):
    """A day's rows: twelve statuses in four cities, which sort in opposite ways. Each value begins with `initial`."""
    statuses = sorted(initial + t.word() for _ in range(12))
    cities = sorted((initial + t.word() for _ in range(4)), reverse=True)
    return [(t.word(), cities[number // 3], status, day) for number, status in enumerate(statuses)]


def check(t, report_dag):
    day, other = f"2025-{t.random.randint(1, 12):02}-{t.random.randint(10, 27)}", "2024-02-29"
    # The values of these two days sort first, so they show in any result that lets them in.
    strays = parcels(t, "2024-02-28", "a") + parcels(t, f"{day[:8]}28", "a")
    rows = parcels(t, day, "m") + parcels(t, other, "s") + strays
    _tasks.fill_table(t, rows * 2)
    dag = report_dag()
    got = "`None`" if dag is None else f"a `{type(dag).__name__}`"
    t.expect(isinstance(dag, DAG), "returns a DAG", f"Your function returned {got}. Return the DAG itself.")
    t.expect(
        "report" in dag.task_ids,
        "has a task named report",
        f"Your DAG has the task ids `{dag.task_ids}`, and needs `report`.",
    )

    for column, place, date, limit in (("status", 2, day, 10), ("city", 1, other, 1)):
        params = {"column": column, "day": date, "limit": limit}
        run, error = t.attempt(lambda params=params: t.run(dag, params=params))
        t.expect(not error, "accepts allowed values", f"The params `{params}` are allowed. {error}")
        task = run.tasks["report"]
        if task.state != "success":
            t.fail("runs", f"With `{params}`, the task {_tasks.ending(run, task)}.")
        wanted = [(value,) for value in sorted({row[place] for row in rows if row[3] == date})[:limit]]
        got = task.value
        if isinstance(got, list | tuple):
            got = [tuple(row) if isinstance(row, list) else row for row in got]
        advice = ""
        if got == [(column,)]:
            advice = " A bound parameter is a value, and cannot name a column."
        elif isinstance(got, list) and any(got.count(row) > 1 for row in got):
            advice = " Each value should appear once: see `DISTINCT`."
        elif isinstance(got, list) and any((row[place],) in got for row in strays):
            advice = " Some of that is from another day: compare `business_date` with `=`."
        elif got == []:
            advice = " Does the query get `params.day`, as a string? Pasted without quotes, a date is arithmetic."
        t.expect(
            got == wanted,
            "returns the rows",
            f"With `{params}`, the result was {_tasks.code(repr(got))}, and should be {_tasks.code(wanted)}.{advice}",
        )

    for name, value, advice in REFUSED:
        try:
            run = t.run(dag, params={"column": "city", "day": day, "limit": 3, name: value})
        except CourseError:
            continue  # Airflow refused to start the run
        task = run.tasks["report"]
        t.expect(
            run.state == "failed" and task.state != "success",
            f"refuses a bad {name}",
            f"A run with `{name}` set to `{value!r}` was not refused. {advice}",
        )
