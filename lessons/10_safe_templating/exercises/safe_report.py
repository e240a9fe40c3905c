from hooklab.checking import Exercise, Right, Wrong
from hooklab.errors import CourseError

from . import _tasks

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
    ("day", "yesterday", DAY),
    ("day", "2026-02-30", DAY),
    ("day", "20261001", DAY),
    ("day", "2026-10-01' OR '1'='1", DAY),
    ("day", 20261001, 'A `format` ignores numbers, so the day also needs `type="string"`.'),
    ("limit", 0, LIMIT),
    ("limit", -1, LIMIT),
    ("limit", 11, LIMIT),
    ("limit", "99", 'A `maximum` ignores text, so the limit also needs `type="integer"`.'),
    ("limit", "1 + 99", LIMIT),
    ("limit", 2.5, LIMIT),
]


def check(t, report_dag):
    from airflow.sdk import DAG

    day, other = (f"2025-{month:02}-{t.random.randint(10, 28)}" for month in t.random.sample(range(1, 13), 2))
    rows = [(t.word(), t.word(), t.word(), date) for date in (day, other) for _ in range(12)]
    _tasks.fill_table(t, rows * 2)
    dag = report_dag()
    got = "`None`" if dag is None else f"a `{type(dag).__name__}`"
    t.expect(isinstance(dag, DAG), "returns a DAG", f"Your function returned {got}. Return the DAG itself.")
    t.expect(
        "report" in dag.task_ids, "has the task", f"Your DAG has the task ids `{dag.task_ids}`, and needs `report`."
    )

    for column, place, date, limit in (("city", 1, day, 10), ("status", 2, other, 1)):
        params = {"column": column, "day": date, "limit": limit}
        run, error = t.attempt(lambda params=params: t.run(dag, params=params))
        t.expect(not error, "accepts good values", f"The params `{params}` are allowed. {error}")
        task = run.tasks["report"]
        t.expect(task.state == "success", "runs", f"With `{params}`, the task {_tasks.ending(run, task)}.")
        wanted = [(value,) for value in sorted(row[place] for row in rows if row[3] == date)[:limit]]
        got = task.value
        if isinstance(got, list | tuple):
            got = [tuple(row) if isinstance(row, list) else row for row in got]
        advice = ""
        if got == [(column,)]:
            advice = " A bound parameter is a value, and cannot name a column."
        elif isinstance(got, list) and any(got.count(row) > 1 for row in got):
            advice = " Each value should appear once: see `DISTINCT`."
        elif got == []:
            advice = " Does the query get `params.day`, as text? Pasted without quotes, a date is arithmetic."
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


ENUM = 'enum=["city", "status"]'

exercise = Exercise(
    id="safe-report",
    title="A report with three dials",
    name="report_dag",
    text="""
        Write `report_dag`, which returns a DAG with three params. Choose their defaults yourself.

        | Param | Allowed values |
        |---|---|
        | `column` | `city` or `status` |
        | `day` | A real date, written like `2026-10-01` |
        | `limit` | A whole number from 1 to 10 |

        - Its task `report` uses the connection `parcels`. It returns the different values of that column among the rows
          of `lab_parcels` whose `business_date` is `day`: in ascending order, at most `limit` of them, one to a row.
        - A run with any other value is refused: either it never starts, or it fails and `report` does not succeed.

        Here is the query for one fixed choice. `DISTINCT` drops repeats, and `ORDER BY 1` sorts by the first column.

        ```sql
        SELECT DISTINCT city FROM lab_parcels WHERE business_date = '2026-10-01' ORDER BY 1 LIMIT 3
        ```
    """,
    starter="""
        from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
        from airflow.sdk import DAG, Param


        def report_dag():
            raise NotImplementedError
    """,
    hints=(
        "Ask two things of each param: which rules describe it, and is it a value or an identifier?",
        'The rules are `enum`, `format="date"`, and `type="integer"` with `minimum` and `maximum`. Paste the column, '
        "and bind the other two.",
    ),
    solution="""
        from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
        from airflow.sdk import DAG, Param


        def report_dag():
            params = {
                "column": Param("city", type="string", enum=["city", "status"]),
                "day": Param("2026-10-01", type="string", format="date"),
                "limit": Param(3, type="integer", minimum=1, maximum=10),
            }
            with DAG("report", params=params) as dag:
                SQLExecuteQueryOperator(
                    task_id="report",
                    conn_id="parcels",
                    sql=(
                        "SELECT DISTINCT {{ params.column }} FROM lab_parcels"
                        " WHERE business_date = :day ORDER BY 1 LIMIT CAST(:limit AS INTEGER)"
                    ),
                    parameters={"day": "{{ params.day }}", "limit": "{{ params.limit }}"},
                )
            return dag
    """,
    why="""
        Only the identifier is pasted, and it can only be one of two words that you wrote. The values are validated and
        bound as well: the rules turn a typing slip into a clear refusal, and binding stays safe if someone later
        loosens them. A rendered value is text, so `CAST` makes the limit a number again. SQLite would do that unasked.
    """,
    check=check,
    right=[
        Right(change={"CAST(:limit AS INTEGER)": ":limit", ENUM: 'pattern="^(city|status)$"'}),
        Right(change={"CAST(:limit AS INTEGER)": "{{ params.limit }}", ":day": "'{{ params.day }}'"}),
        Right(
            code="""
            from datetime import date

            from airflow.providers.sqlite.hooks.sqlite import SqliteHook
            from airflow.sdk import DAG, task

            def report_dag():
                @task
                def report(params):
                    column = {"city": "city", "status": "status"}[params["column"]]
                    day, limit = params["day"], params["limit"]
                    if date.fromisoformat(day).isoformat() != day or limit not in range(1, 11):
                        raise ValueError("Bad params")
                    sql = f"SELECT {column} FROM lab_parcels WHERE business_date = ? GROUP BY 1 ORDER BY 1"
                    return [list(row) for row in SqliteHook("parcels").get_records(sql, [day])[:limit]]

                with DAG("mine", params={"column": "city", "day": "2026-10-01", "limit": 3}) as dag:
                    report()
                return dag
            """
        ),
    ],
    wrong=[
        Wrong("`'recipient'` was not refused", change={", " + ENUM: ""}),
        Wrong("`'recipient'` was not refused", change={ENUM: 'pattern="^[a-z_]+$"'}),
        Wrong("`'city || recipient'` was not refused", change={ENUM: 'pattern="city|status"'}),
        Wrong("`'2026-02-30'` was not refused", change={'format="date"': 'pattern="^[0-9-]{10}$"'}),
        Wrong("`0` was not refused", change={"minimum=1, ": ""}),
        Wrong("`2.5` was not refused", change={'"integer"': '"number"'}),
        Wrong("ignores text", change={'type="integer", ': "", "CAST(:limit AS INTEGER)": ":limit"}),
        Wrong("ignores numbers", change={'type="string", format': "format"}),
        Wrong("appear once", change={"DISTINCT ": ""}),
        Wrong("are allowed", change={"maximum": "exclusiveMaximum"}),
        Wrong("a date is arithmetic", change={":day": "{{ params.day }}"}),
        Wrong("a date is arithmetic", change={"{{ params.day }}": "{{ ds }}"}),
        Wrong(
            "cannot name a column",
            change={"{{ params.column }}": ":c", "parameters={": 'parameters={"c": "{{ params.column }}", '},
        ),
    ],
)
