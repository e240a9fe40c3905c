from datetime import timedelta

from hooklab.checking import Exercise, Right, Wrong

from ._runs import expect_rendered, explain_template_errors, parse


def check(t, report_task):
    from airflow.providers.standard.operators.bash import BashOperator

    dag = parse(t, report_task)
    t.expect(
        len(dag.tasks) == 1 and isinstance(dag.tasks[0], BashOperator),
        "makes a BashOperator",
        f"Your function made `{dag.tasks}`. It should make one `BashOperator`.",
    )
    # A week that starts on its logical date; then a longer period, which ends with a month and has a later date.
    week_end, month_end = t.day(), t.day().replace(day=1)
    for end, days, dated_at_end in ((week_end, 7, False), (month_end, t.random.randint(9, 40), True)):
        start, last = end - timedelta(days=days), end - timedelta(days=1)
        logical_date = end if dated_at_end else start
        run = t.run(dag, logical_date=str(logical_date), data_interval=(str(start), str(end)))
        explain_template_errors(t, run)
        got, wanted = str(t.succeeded(run).value), f"report-{start}-to-{last}"
        expect_rendered(t, got, "The task printed")
        why = ""
        if ":00" in got:
            why = " Keep only the day, with the `ds` filter."
        elif got == f"report-{start}-to-{end}":
            why = " An interval stops just short of its end, so that day is not covered."
        elif dated_at_end and got.startswith(f"report-{logical_date}"):
            why = " `ds` alone is the logical date, which need not be the interval's start."
        elif got == f"report-{start}-to-{start + timedelta(days=6)}":
            why = " Not every interval is a week, so work from `data_interval_end`."
        t.expect(
            got == wanted,
            "names the period",
            f"For the interval from {start} until {end}, the task printed `{got:.100}`, not `{wanted}`.{why}",
        )


FIRST, LAST = "{{ data_interval_start | ds }}", "{{ macros.ds_add(data_interval_end | ds, -1) }}"

exercise = Exercise(
    id="report-name",
    title="Name a report after its period",
    name="report_task",
    text="""
        Some reports cover a week, and some a month. Write `report_task()`. It is called inside a DAG, and makes one
        `BashOperator` that prints the first and last days that the run's data interval covers.

        For the interval from 21 September 2026 until 28 September, it prints `report-2026-09-21-to-2026-09-27`.

        Every run here has an interval, which starts and ends at midnight UTC. Its logical date may be any day.
    """,
    starter="""
        from airflow.providers.standard.operators.bash import BashOperator


        def report_task():
            raise NotImplementedError
    """,
    hints=(
        "The command needs two blanks. The first is the interval's start, as a day. Is the interval's end a day that "
        "the report covers?",
        "Take a day off `data_interval_end`. Either subtract `macros.timedelta(days=1)` in brackets and then apply "
        "`| ds`, or apply `| ds` first and give the text to `macros.ds_add`.",
    ),
    solution="""
        from airflow.providers.standard.operators.bash import BashOperator


        def report_task():
            first = "{{ data_interval_start | ds }}"
            last = "{{ macros.ds_add(data_interval_end | ds, -1) }}"
            return BashOperator(task_id="name", bash_command="echo report-" + first + "-to-" + last)
    """,
    why="""
        Both days come from the interval, so the same task serves a weekly DAG and a monthly one. The end belongs to
        the next interval, hence the day taken off. Joining with `+` leaves the braces as they are.
    """,
    check=check,
    right=[
        Right(change={LAST: "{{ data_interval_end.subtract(days=1).strftime('%Y-%m-%d') }}"}),
        Right(change={LAST: "{{ (data_interval_end - macros.timedelta(seconds=1)) | ds }}"}),
        Right(change={'"echo report-" + first + "-to-" + last': 'f"echo report-{first}-to-{last}"'}),
        Right(
            code="""
            from datetime import timedelta
            from airflow.sdk import task

            def report_task():
                @task.bash
                def name(data_interval_start=None, data_interval_end=None):
                    return f"echo report-{data_interval_start.date()}-to-{data_interval_end.date() - timedelta(1)}"
                name()
            """
        ),
    ],
    wrong=[
        Wrong("that day is not covered", change={LAST: "{{ data_interval_end | ds }}"}),
        Wrong("need not be the interval's start", change={FIRST: "{{ ds }}"}),
        Wrong("Keep only the day", change={FIRST: "{{ data_interval_start }}"}),
        Wrong("takes a day as text", change={"data_interval_end | ds": "data_interval_end"}),
        Wrong("was given text", change={"-1) }}": "-1) | ds }}"}),
        Wrong("Not every interval is a week", change={LAST: "{{ macros.ds_add(data_interval_start | ds, 6) }}"}),
        Wrong("the task printed", change={FIRST: "2026-09-21", LAST: "2026-09-27"}),
        Wrong("the task printed", change={LAST: "{{ (data_interval_end | ds)[:8] }}{{ data_interval_end.day - 1 }}"}),
        Wrong("single braces", change={FIRST: "{ds}"}),
    ],
)
