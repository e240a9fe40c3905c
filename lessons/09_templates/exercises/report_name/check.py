import re
from datetime import timedelta

from airflow.providers.standard.operators.bash import BashOperator

from .._runs import early_january, expect_rendered, explain_template_errors

NAME = "report_task"


def check(t, report_task):
    dag, _ = t.dag(report_task)
    t.expect(
        len(dag.tasks) == 1 and isinstance(dag.tasks[0], BashOperator),
        "makes a BashOperator",
        f"Your function made `{dag.tasks}`. It should make one `BashOperator`.",
    )
    dag.tasks[0].do_xcom_push = True  # the XCom is how its last line is read
    # A week over New Year, dated at its start; then a longer period, which ends with February and is dated at its end.
    week_end = early_january(t)
    month_end = week_end.replace(month=3, day=1)
    for end, days, dated_at_end in ((week_end, 7, False), (month_end, t.random.randint(22, 27), True)):
        start, last = end - timedelta(days=days), end - timedelta(days=1)
        logical_date = end if dated_at_end else start
        run = t.run(dag, logical_date=str(logical_date), data_interval=(str(start), str(end)))
        explain_template_errors(t, run)
        got, wanted = str(t.succeeded(run).value), f"report-{start}-to-{last}"
        expect_rendered(t, got, "The task printed")
        why = ""
        if ":00" in got:
            why = " Keep only the day, with the `ds` filter."
        elif re.search(r"-\d\b", got):
            why = " The month and the day each take two digits, as the `ds` filter writes them."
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
