import re
from datetime import timedelta

from .._runs import early_january, expect_rendered, explain_template_errors, parse

NAME = "reading_task"


def check(t, reading_task):
    january, far_back = early_january(t), t.random.randint(32, 60)
    # Back into the year before; then back over a whole month, to a date of single digits.
    for dated, day, days_back in (
        (True, january, t.random.randint(7, 20)),
        (False, january + timedelta(days=far_back), far_back),
    ):
        t.fresh()
        station = t.station()["id"]
        dag = parse(t, lambda station=station, days_back=days_back: reading_task(station, days_back))
        if dated:  # its interval and its run_after fall on other days
            interval = str(day - timedelta(days=1)), str(day + timedelta(days=2))
            run = t.run(dag, logical_date=str(day), data_interval=interval)
        else:
            run = t.run(dag, logical_date=None, run_after=str(day))
        which = f"a run with the logical date {day}" if dated else f"a run with no logical date, asked for on {day}"
        explain_template_errors(t, run)
        for sent in t.wire:
            t.expect(
                sent.request.method == "GET",
                "sends a GET",
                f'The task sent a {sent.request.method}. Pass `method="GET"`.',
            )
            for name, value in sent.request.query.items():
                expect_rendered(t, value, f"The service received the {name}")
        for task in run.tasks.values():
            if re.search(r"'(days_back|station)' is undefined|StrictUndefined", task.error):
                t.fail(
                    "renders the template",
                    f"The task failed with `{task.error}`. A template cannot see Python's variables, so put the value "
                    "into the template's string.",
                )
            if not dated:
                t.expect(
                    task.state != "failed" or t.wire,
                    "works with no logical date",
                    f"In a run with no logical date, the task failed with `{task.error}`. Fall back on "
                    "`dag_run.run_after`, and read the logical date from `dag_run` too.",
                )
        wanted = {"station": station, "date": str(day - timedelta(days=days_back))}
        asked = [sent.request.query for sent in t.wire if sent.request.path == "/v1/readings"]
        slips = {  # by how many days after the run's day the date falls
            0: " No days were taken off. Put parentheses around `a or b` before you subtract from it.",
            days_back: " That is later than the run's day, not earlier.",
        }
        if dated:
            slips[-days_back - 1] = " Count from the logical date, which need not be the interval's start."
            slips[-days_back + 2] = " Count from the logical date, and use `run_after` only when there is none."
        for query in asked:
            why = next((why for days, why in slips.items() if query.get("date") == str(day + timedelta(days))), "")
            if re.search(r"-\d\b", query.get("date", "")):
                why = " The month and the day each take two digits."
            t.expect(
                wanted.items() <= query.items(),
                "asks for the right day",
                f"With `days_back={days_back}`, in {which}, the task asked for `{query}`. "
                f"It should ask for `{wanted}`.{why}",
            )
        t.succeeded(run)
        t.expect(asked, "asks the service", "The task succeeded, and never asked for `v1/readings`.")
