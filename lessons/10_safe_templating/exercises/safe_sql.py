from hooklab.checking import Exercise, Right, Wrong

from . import _tasks


def only_number(result):
    """The one number in a result, however its handler wrapped it; otherwise None."""
    while isinstance(result, list | tuple | dict) and len(result) == 1:
        (result,) = result.values() if isinstance(result, dict) else result
    return result if type(result) in (int, float) else None


def check(t, count_task):
    from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator

    word = t.word()
    bind = "Bind the city as it is, with a bare placeholder and `parameters`."
    exact = "Compare with `=`, and change neither side: case, spaces, `%` and `_` all count."
    # The city, whether any row has it, cities that must not be counted, the point, and advice.
    cases = [
        (word.title(), True, [], "counts the city", "Count the rows whose `city` is this run's `params.city`."),
        ("O'Fallon", True, ["OFallon", "O''Fallon"], "allows an apostrophe", bind),
        (f"{word}' OR '1'='1' --", False, [], "finds no such city", bind),
        (f"{word}_%", True, [f"{word}ab", f"{word.upper()}_%", f"{word}_% "], "matches exactly", exact),
        (f" {word} \n{word}  ", True, [f"{word} \n{word}", f" {word} {word}  "], "keeps spaces", exact),
        (f'Tromsø "{word}" \\n ? :city %s; -- {{{{ 7*7 }}}} [a]*.sql', True, [], "allows any text", bind),
        ("city", True, [], "treats it as a value", f"SQL reads a name in double quotes as a column. {bind}"),
        ("1.50", True, ["1.5", "01.50"], "keeps digits", "The city must stay text, even when it looks like a number."),
        ("007", True, ["7"], "keeps digits", "The city must stay text, even when it looks like a number."),
        ("None", True, [], "keeps None as text", "This is text, and a row with no city (NULL) does not match it."),
        ("", True, [], "allows empty text", "Empty text matches only empty text: not every row, and not NULL."),
    ]
    counts = {city: t.random.randint(2, 30) * present for city, present, *_ in cases}
    cities = [city for city, count in counts.items() for _ in range(count)]
    cities += [None] * 31 + [near for case in cases for near in case[2] for _ in range(t.random.randint(31, 40))]
    days = ["2026-09-30", "2026-10-01"]
    rows = [(word, city, "in van", days[number % 2]) for number, city in enumerate(cities)]

    _tasks.fill_table(t, rows)
    dag, made = _tasks.build(t, count_task, SQLExecuteQueryOperator, "city")
    for city, _, _, point, advice in cases:
        _tasks.fill_table(t, rows)
        run, error = t.attempt(lambda city=city: t.run(dag, params={"city": city}))
        if error:
            t.expect(
                "malformed node" not in str(error),
                "binds the city",
                "`parameters` is one string, which Airflow cannot read. Make it a dict for `:name`, or a list for `?`.",
            )
            raise error
        task, lead = run.tasks[made.task_id], f"With the city {_tasks.code(repr(city))},"
        if 'near "%"' in task.error:
            advice = "SQLite's placeholders are `:name` and `?`."
        elif "UndefinedError" in task.error:
            advice = "The template is `{{ params.city }}`, and it belongs in `parameters`."
        elif "isn't defined" in task.error or not t.lookups:
            advice = 'Use `conn_id="parcels"`.'
        t.expect(task.state == "success", point, f"{lead} the task {_tasks.ending(run, task)}. {advice}")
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
        elif got == 0 and point == "counts the city":
            advice = "Is the placeholder in quotes? Its value in `parameters` should be only `{{ params.city }}`."
        t.expect(got == counts[city], point, f"{lead} you counted {got} rows, and {counts[city]} have it. {advice}")


BOUND = 'parameters={"city": "{{ params.city }}"},'


def pasted(text):
    return {':city"': f'" + {text!r}', BOUND: ""}


exercise = Exercise(
    id="safe-sql",
    title="Parcels for a city",
    name="count_task",
    text="""
        Write `count_task`. The check calls it inside a DAG of its own, which has a string param `city`, and fills a
        `lab_parcels` table of its own. Return a `SQLExecuteQueryOperator`, with any task id.

        - It uses the SQLite connection `parcels`.
        - Its result is one row with one number: how many rows of `lab_parcels` have a `city` exactly equal to
          `params.city`.
        - That holds for any text.

        In SQL, `SELECT count(*) FROM …` gives the number of rows in place of the rows themselves.
    """,
    starter="""
        from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator


        def count_task():
            raise NotImplementedError
    """,
    hints=(
        "The query should be the same text whatever the city. Which other template field can carry the value?",
        "End the query with `WHERE city = :city`, with no quotes. In `parameters`, give `city` a template.",
    ),
    solution="""
        from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator


        def count_task():
            return SQLExecuteQueryOperator(
                task_id="count",
                conn_id="parcels",
                sql="SELECT count(*) FROM lab_parcels WHERE city = :city",
                parameters={"city": "{{ params.city }}"},
            )
    """,
    why="""
        Jinja renders the city into `parameters`, where it is only ever a value, and the query never changes. Doubling
        each apostrophe also works in SQLite, but other databases have other rules, and binding needs none of them.
        `=` matters too: `LIKE` gives `%` and `_` a meaning even in a bound value.
    """,
    check=check,
    right=[
        Right(change={":city": "?", BOUND: 'parameters=["{{ params.city }}"],'}),
        Right(change=pasted("'{{ params.city | replace(\"'\", \"''\") }}'")),
        Right(change={BOUND: BOUND + " handler=lambda cursor: cursor.fetchone(),"}),
        Right(change={BOUND: BOUND + " handler=lambda cursor: [{'n': cursor.fetchone()[0]}],"}),
        Right(change={":city": "json_extract(:city, '$')", "params.city }}": "params.city | tojson }}"}),
    ],
    wrong=[
        Wrong('near "Fallon"', change=pasted("'{{ params.city }}'")),
        Wrong("Bind the city as it is", change=pasted('\'{{ params.city | replace("\'", "") }}\'')),
        Wrong("as a column", change=pasted('"{{ params.city | replace(\'"\', \'""\') }}"')),
        Wrong("Is the placeholder in quotes", change={":city": "':city'"}),
        Wrong("Is the placeholder in quotes", change={"{{ params.city }}": "'{{ params.city }}'"}),
        Wrong("is one string", change={":city": "?", BOUND: 'parameters=("{{ params.city }}"),'}),
        Wrong("SQLite's placeholders", change={":city": "%(city)s"}),
        Wrong("Compare with `=`", change={"= :city": "LIKE :city"}),
        Wrong("Compare with `=`", change={":city": ":city COLLATE NOCASE"}),
        Wrong("Compare with `=`", change={"params.city }}": "params.city | trim }}"}),
        Wrong("one row with one number", change={"count(*)": "city"}),
        Wrong("one row with one number", change={":city": ":city GROUP BY city"}),
        Wrong("must stay text", change={BOUND: BOUND + " render_template_as_native_obj=True,"}),
        Wrong("and not NULL", change={"WHERE city": "WHERE coalesce(city, '')"}),
        Wrong("belongs in `parameters`", change={"params.city": "city"}),
        Wrong('Use `conn_id="parcels"`', change={'"parcels"': '"sqlite_default"'}),
    ],
)
