from hooklab.checking import Right, Wrong

DAY = 'f"{{{{ macros.ds_add({run_day}, -{days_back}) }}}}"'

RIGHT = [
    Right(
        change={DAY: '"{{ ((dag_run.logical_date or dag_run.run_after) - macros.timedelta(%d)) | ds }}" % days_back'}
    ),
    Right(
        change={
            DAY: '"{{ macros.ds_add(ds | default(dag_run.run_after | ds), -params.back) }}"',
            'method="GET",': 'method="GET", params={"back": days_back},',
        }
    ),
    Right(file="task_decorator"),
]
WRONG = [
    Wrong("renders the template", "single braces", change={"{{{{": "{{", "}}}}": "}}"}),
    Wrong("renders the template", "cannot see Python's variables", change={"-{days_back}": "-days_back"}),
    Wrong(
        "renders the template",
        "cannot see Python's variables",
        change={'"station": station': '"station": "{{ station }}"'},
    ),
    Wrong(
        "works with no logical date", "Fall back on", change={"(dag_run.logical_date or dag_run.run_after) | ds": "ds"}
    ),
    Wrong("works with no logical date", "Fall back on", change={"dag_run.logical_date": "logical_date"}),
    Wrong(
        "asks for the right day",
        "only when there is none",
        change={"(dag_run.logical_date or dag_run.run_after)": "dag_run.run_after"},
    ),
    Wrong(
        "asks for the right day",
        "with no logical date, asked for",
        change={"or dag_run.run_after": "or macros.datetime.now()"},
    ),
    Wrong(
        "asks for the right day",
        "with no logical date, asked for",
        change={"dag_run.run_after": "macros.datetime(2026, 10, 1)"},
    ),
    Wrong(
        "asks for the right day",
        "need not be the interval's start",
        change={"dag_run.logical_date": "dag_run.data_interval_start"},
    ),
    Wrong(
        "works with no logical date",
        "Fall back on",
        change={"(dag_run.logical_date or dag_run.run_after) | ds": "ds or dag_run.run_after | ds"},
    ),
    Wrong("asks for the right day", "It should ask for", change={"-{days_back}": "{days_back}"}),
    Wrong("renders the template", "takes a day as a string", change={" | ds": ""}),
    Wrong(
        "asks for the right day",
        "Put parentheses around",
        change={DAY: '"{{ (dag_run.logical_date or dag_run.run_after - macros.timedelta(%d)) | ds }}" % days_back'},
    ),
    Wrong("sends a GET", "sent a POST", change={'method="GET",': ""}),
    Wrong(
        "asks for the right day",
        "It should ask for",
        file="task_decorator",
        change={"date={day}": "date={day:%Y-%d-%m}"},
    ),
    Wrong(
        "asks for the right day",
        "two digits",
        file="task_decorator",
        change={"date={day}": "date={day:%Y-%m}-{day.day}"},
    ),
]
