from hooklab.checking import Right, Wrong

FIRST = "{{ data_interval_start | ds }}"
LAST = "{{ macros.ds_add(data_interval_end | ds, -1) }}"

RIGHT = [
    Right(change={LAST: "{{ data_interval_end.subtract(days=1).strftime('%Y-%m-%d') }}"}),
    Right(change={LAST: "{{ (data_interval_end - macros.timedelta(seconds=1)) | ds }}"}),
    Right(change={'"echo report-" + first + "-to-" + last': 'f"echo report-{first}-to-{last}"'}),
    Right(file="task_bash"),
    Right(change={'task_id="name"': 'task_id="name", do_xcom_push=False'}),
]
WRONG = [
    Wrong(
        "names the period",
        "that day is not covered",
        change={LAST: "{{ data_interval_end | ds }}"},
    ),
    Wrong("names the period", "need not be the interval's start", change={FIRST: "{{ ds }}"}),
    Wrong("names the period", "Keep only the day", change={FIRST: "{{ data_interval_start }}"}),
    Wrong("renders the template", "takes a day as a string", change={"data_interval_end | ds": "data_interval_end"}),
    Wrong("renders the template", "was given a string", change={"-1) }}": "-1) | ds }}"}),
    Wrong(
        "names the period",
        "Not every interval is a week",
        change={LAST: "{{ macros.ds_add(data_interval_start | ds, 6) }}"},
    ),
    Wrong(
        "names the period",
        "the task printed",
        change={
            FIRST: "2026-09-21",
            LAST: "2026-09-27",
        },
    ),
    Wrong(
        "names the period",
        "the task printed",
        change={LAST: "{{ (data_interval_end | ds)[:8] }}{{ data_interval_end.day - 1 }}"},
    ),
    Wrong("renders the template", "single braces", change={FIRST: "{ds}"}),
    Wrong("names the period", "two digits", change={FIRST: "{{ data_interval_start.format('YYYY-MM-D') }}"}),
    Wrong(
        "names the period",
        "the task printed",
        change={LAST: "{{ data_interval_start.year }}{{ macros.ds_add(data_interval_end | ds, -1)[4:] }}"},
    ),
]
