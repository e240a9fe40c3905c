from datetime import timedelta

from .._runs import expect_rendered, explain_template_errors, parse

NAME = "report_task"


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
