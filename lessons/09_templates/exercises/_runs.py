"""What this lesson's checks share."""

import re
from datetime import date

from hooklab.checking import expect


def early_january(t):
    """A day whose month and day are different single digits, with another year close behind it."""
    return date(t.random.randint(2024, 2026), 1, t.random.randint(2, 6))


def parse(t, factory, **dag_arguments):
    """Make the learner's tasks in a DAG, and stop if that sent a request."""
    dag, _ = t.dag(factory, **dag_arguments)
    expect.no_request_at_parse_time(t, "Your function", "Send it only when the task runs.")
    return dag


def expect_rendered(t, text, lead, unrendered="Is it in a template field?"):
    """Stop if braces are left in `text`, and say how they got there."""
    text = str(text)
    if "{{" in text:
        t.fail("renders the template", f"{lead} `{text:.120}`, which was never rendered. {unrendered}")
    if re.search(r"\{[^{}]*\}", text):
        t.fail(
            "renders the template",
            f"{lead} `{text:.120}`, with single braces. An f-string or `.format` turns `{{{{` into `{{`, and a plain "
            "string fills in no Python variable.",
        )


def expect_reading(t, dag, station, day, unrendered):
    """Run the DAG for `day`. Its task must return that day's reading at `station`."""
    run = t.run(dag, logical_date=str(day))
    for sent in t.wire:
        for name, value in sent.request.query.items():
            expect_rendered(t, value, f"The service received the {name}", unrendered)
        asked = sent.request.query.get("date")
        seen = f"`{asked:.60}`" if asked else "no date"
        message = f"The run's logical date was {day}, and the task asked for {seen}. The context's `ds` has that day."
        t.expect(asked == str(day), "asks for the run's day", message)
    got, wanted = t.succeeded(run).value, t.weather.reading(station, str(day))
    t.expect(got == wanted, "returns the reading", f"The XCom was `{got!r:.100}`, not `{wanted}`.")


def explain_template_errors(t, run):
    """Stop at a template error whose misconception is plain."""
    for task in run.tasks.values():
        if "'str' object has no attribute 'strftime'" in task.error:
            t.fail(
                "renders the template",
                f"The task failed with `{task.error}`. The `ds` filter takes a datetime, and was given a string. "
                "`ds` and the result of `macros.ds_add` are strings already.",
            )
        if "unconverted data remains" in task.error or "'str' and 'datetime.timedelta'" in task.error:
            t.fail(
                "renders the template",
                f"The task failed with `{task.error}`. `macros.ds_add` takes a day as a string, and a `timedelta` goes "
                "with a datetime. The `ds` filter turns a datetime into a string.",
            )
