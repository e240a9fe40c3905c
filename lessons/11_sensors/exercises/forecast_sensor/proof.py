from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"timedelta(minutes=20)": "20 * 60", "timedelta(hours=1)": "3600, retries=2"}),
    Right(change={'"v1/forecasts/{{ ds }}"': '"/v1/forecasts/{{ logical_date | ds }}"'}),
    Right(change={"soft_fail=True": 'soft_fail=True, response_check=lambda r: "coldest" in r.json()'}),
]
WRONG = [
    Wrong("pokes every 20 minutes", "every 20 seconds", change={"timedelta(minutes=20)": "20"}),
    Wrong(
        "gives up after an hour",
        "7 days",
        change={"timeout=timedelta(hours=1)": "execution_timeout=timedelta(hours=1)"},
    ),
    Wrong("frees its worker slot", "in poke mode", change={'mode="reschedule",': ""}),
    Wrong("waits after the listed status codes", "replaces the default", change={'"404",': ""}),
    Wrong(
        "waits after the listed status codes",
        "stopped at a 502",
        change={'"502",': "", "soft_fail=True": "soft_fail=True, retries=3"},
    ),
    Wrong("fails on other errors", "returned 501", change={'"500", "502", "503", "504"': '"5"'}),
    Wrong("fails on other errors", "returned 403", change={'"429"': '"403", "429"'}),
    Wrong("waits after the listed status codes", "in quotes", change={'"404"': "404"}),
    Wrong("asks for the run's forecast", "Let a template", change={"{{ ds }}": "2026-10-01"}),
    Wrong("asks for the run's forecast", "Let a template", change={'endpoint="': 'endpoint=f"'}),
    Wrong("asks for the run's forecast", "and should send", change={"v1/forecasts/": "v1/forecast/"}),
    Wrong("has a timeout", "only between pokes", change={'extra_options={"timeout": 10},': ""}),
    Wrong("skips when time is up", "should be `skipped`", change={"soft_fail=True,": ""}),
    Wrong("fails on other errors", "hid it", change={"soft_fail=True": "soft_fail=True, silent_fail=True"}),
    Wrong("fails on other errors", "hid it", change={"soft_fail": "never_fail"}),
    Wrong(
        "waits after the listed status codes",
        "stopped at a 429",
        change={'{"timeout": 10}': '{"timeout": 10, "check_response": False}'},
    ),
    Wrong("fails on other errors", "returned 408", change={'"429"': '"408", "429"'}),
    Wrong("asks for the run's forecast", "Let a template", change={"{{ ds }}": "{{ data_interval_start | ds }}"}),
]
