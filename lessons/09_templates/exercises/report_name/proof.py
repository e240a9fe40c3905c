from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={
            ("{{ macros.ds_add(data_interval_end | ds, -1) }}"): (
                "{{ data_interval_end.subtract(days=1).strftime('%Y-%m-%d') }}"
            )
        }
    ),
    Right(
        change={
            ("{{ macros.ds_add(data_interval_end | ds, -1) }}"): (
                "{{ (data_interval_end - macros.timedelta(seconds=1)) | ds }}"
            )
        }
    ),
    Right(change={'"echo report-" + first + "-to-" + last': 'f"echo report-{first}-to-{last}"'}),
    Right(file="another_way"),
]
WRONG = [
    Wrong(
        "names the period",
        "that day is not covered",
        change={"{{ macros.ds_add(data_interval_end | ds, -1) }}": "{{ data_interval_end | ds }}"},
    ),
    Wrong(
        "names the period", "need not be the interval's start", change={"{{ data_interval_start | ds }}": "{{ ds }}"}
    ),
    Wrong(
        "names the period", "Keep only the day", change={"{{ data_interval_start | ds }}": "{{ data_interval_start }}"}
    ),
    Wrong("renders", "takes a day as text", change={"data_interval_end | ds": "data_interval_end"}),
    Wrong("renders", "was given text", change={"-1) }}": "-1) | ds }}"}),
    Wrong(
        "names the period",
        "Not every interval is a week",
        change={"{{ macros.ds_add(data_interval_end | ds, -1) }}": "{{ macros.ds_add(data_interval_start | ds, 6) }}"},
    ),
    Wrong(
        "names the period",
        "the task printed",
        change={
            "{{ data_interval_start | ds }}": "2026-09-21",
            "{{ macros.ds_add(data_interval_end | ds, -1) }}": "2026-09-27",
        },
    ),
    Wrong(
        "names the period",
        "the task printed",
        change={
            ("{{ macros.ds_add(data_interval_end | ds, -1) }}"): (
                "{{ (data_interval_end | ds)[:8] }}{{ data_interval_end.day - 1 }}"
            )
        },
    ),
    Wrong("renders", "single braces", change={"{{ data_interval_start | ds }}": "{ds}"}),
]
