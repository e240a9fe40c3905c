from hooklab.checking import Right, Wrong

BOUND = 'parameters={"city": "{{ params.city }}"},'

RIGHT = [
    Right(
        change={
            ":city": "?",
            BOUND: 'parameters=["{{ params.city }}"],',
        }
    ),
    Right(
        change={
            ':city"': "\" + '\\'{{ params.city | replace(\"\\'\", \"\\'\\'\") }}\\''",
            BOUND: "",
        }
    ),
    Right(change={BOUND: BOUND + " handler=lambda cursor: cursor.fetchone(),"}),
    Right(change={BOUND: BOUND + " handler=lambda cursor: [{'n': cursor.fetchone()[0]}],"}),
    Right(change={":city": "json_extract(:city, '$')", "params.city }}": "params.city | tojson }}"}),
]
WRONG = [
    Wrong(
        "allows an apostrophe",
        'near "Fallon"',
        change={':city"': '" + "\'{{ params.city }}\'"', BOUND: ""},
    ),
    Wrong(
        "allows an apostrophe",
        "Bind the city as it is",
        change={
            ':city"': "\" + '\\'{{ params.city | replace(\"\\'\", \"\") }}\\''",
            BOUND: "",
        },
    ),
    Wrong(
        "never reads the city as a column name",
        "as a column",
        change={
            ':city"': "\" + '\"{{ params.city | replace(\\'\"\\', \\'\"\"\\') }}\"'",
            BOUND: "",
        },
    ),
    Wrong("counts a plain city name", "Is the placeholder in quotes", change={":city": "':city'"}),
    Wrong(
        "counts a plain city name", "Is the placeholder in quotes", change={"{{ params.city }}": "'{{ params.city }}'"}
    ),
    Wrong(
        "binds the city",
        "is one string",
        change={
            ":city": "?",
            BOUND: 'parameters=("{{ params.city }}"),',
        },
    ),
    Wrong("counts a plain city name", "SQLite's placeholders", change={":city": "%(city)s"}),
    Wrong("matches case, % and _ exactly", "Compare with `=`", change={"= :city": "LIKE :city"}),
    Wrong("matches case, % and _ exactly", "Compare with `=`", change={":city": ":city COLLATE NOCASE"}),
    Wrong("keeps spaces", "Compare with `=`", change={"params.city }}": "params.city | trim }}"}),
    Wrong("returns one number", "one row with one number", change={"count(*)": "city"}),
    Wrong("returns one number", "one row with one number", change={":city": ":city GROUP BY city"}),
    Wrong(
        "keeps a number as a string",
        "must stay a string",
        change={BOUND: BOUND + " render_template_as_native_obj=True,"},
    ),
    Wrong("allows an empty string", "and not NULL", change={"WHERE city": "WHERE coalesce(city, '')"}),
    Wrong("counts a plain city name", "belongs in `parameters`", change={"params.city": "city"}),
    Wrong("counts a plain city name", 'Use `conn_id="parcels"`', change={'"parcels"': '"sqlite_default"'}),
    Wrong("counts a plain city name", "Count the rows", change={"count(*)": "count(recipient)"}),
    Wrong("counts a plain city name", "Count the rows", change={"= :city": "= :city AND status != 'delivered'"}),
]
