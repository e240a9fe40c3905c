from itertools import cycle

from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator

from .. import _tasks

NAME = "count_task"


def only_number(result):
    """The one number in a result, however its handler wrapped it; otherwise None."""
    while isinstance(result, list | tuple | dict) and len(result) == 1:
        (result,) = result.values() if isinstance(result, dict) else result
    return result if type(result) in (int, float) else None


def check(t, count_task):
    word = t.word()
    bind = "Bind the city as it is, with a bare placeholder and `parameters`."
    exact = "Compare with `=`, and change neither side: case, spaces, `%` and `_` all count."
    # The city, whether any row has it, cities that must not be counted, the point, and advice.
    cases = [
        (
            word.title(),
            True,
            [],
            "counts a plain city name",
            "Count the rows whose `city` is this run's `params.city`.",
        ),
        ("O'Fallon", True, ["OFallon", "O''Fallon"], "allows an apostrophe", bind),
        (f"{word}' OR '1'='1' --", False, [], "counts 0 for an injection attempt", bind),
        (f"{word}_%", True, [f"{word}ab", f"{word.upper()}_%", f"{word}_% "], "matches case, % and _ exactly", exact),
        (f" {word} \n{word}  ", True, [f"{word} \n{word}", f" {word} {word}  "], "keeps spaces", exact),
        (f'Tromsø "{word}" \\n ? :city %s; -- {{{{ 7*7 }}}} [a]*.sql', True, [], "allows accents and symbols", bind),
        (
            "city",
            True,
            [],
            "never reads the city as a column name",
            f"SQL reads a name in double quotes as a column. {bind}",
        ),
        (
            "1.50",
            True,
            ["1.5", "01.50"],
            "keeps a number as a string",
            "The city must stay a string, even when it looks like a number.",
        ),
        (
            "007",
            True,
            ["7"],
            "keeps a number as a string",
            "The city must stay a string, even when it looks like a number.",
        ),
        (
            "None",
            True,
            [],
            "tells the string None from NULL",
            "This is a string, and a row with no city (NULL) does not match it.",
        ),
        ("", True, [], "allows an empty string", "An empty string matches only itself: not every row, and not NULL."),
    ]
    counts = {city: t.random.randint(2, 30) * present for city, present, *_ in cases}
    cities = [city for city, count in counts.items() for _ in range(count)]
    cities += [None] * 31 + [near for case in cases for near in case[2] for _ in range(t.random.randint(31, 40))]
    others = cycle([(word, "in van", "2026-09-30"), (None, "delivered", "2026-10-01")])  # each city has both kinds
    rows = [(recipient, city, status, day) for city, (recipient, status, day) in zip(cities, others, strict=False)]

    _tasks.fill_table(t, rows)
    dag, made = _tasks.build(t, count_task, SQLExecuteQueryOperator, "city")
    for city, _, _, point, advice in cases:
        _tasks.fill_table(t, rows)
        run, error = t.attempt(lambda city=city: t.run(dag, params={"city": city}))
        if error:
            if "malformed node" in str(error):
                t.fail(
                    "binds the city",
                    "`parameters` is one string, which Airflow cannot read. "
                    "Make it a dict for `:name`, or a list for `?`.",
                )
            raise error
        task, lead = run.tasks[made.task_id], f"With the city {_tasks.code(repr(city))},"
        if 'near "%"' in task.error:
            advice = "SQLite's placeholders are `:name` and `?`."
        elif "UndefinedError" in task.error:
            advice = "The template is `{{ params.city }}`, and it belongs in `parameters`."
        elif "isn't defined" in task.error or not t.lookups:
            advice = 'Use `conn_id="parcels"`.'
        if task.state != "success":
            t.fail(point, f"{lead} the task {_tasks.ending(run, task)}. {advice}")
        t.expect("parcels" in t.lookups, "uses the connection", "The task never used the connection `parcels`.")
        got = only_number(task.value)
        t.expect(
            got is not None,
            "returns one number",
            f"{lead} the result was {_tasks.code(repr(task.value))}. It should be one row with one number, "
            f"such as `[({counts[city]},)]`.",
        )
        if got == len(rows):
            advice = f"That is every row in the table. {advice}"
        elif got == 0 and point == "counts a plain city name":
            advice = "Is the placeholder in quotes? Its value in `parameters` should be only `{{ params.city }}`."
        t.expect(got == counts[city], point, f"{lead} you counted {got} rows, and {counts[city]} have it. {advice}")
