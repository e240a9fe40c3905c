from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={
            ":city": "?",
            'parameters={"city": "{{ params.city }}"},': 'parameters=["{{ params.city }}"],',
        }
    ),
    Right(
        change={
            ':city"': "\" + '\\'{{ params.city | replace(\"\\'\", \"\\'\\'\") }}\\''",
            'parameters={"city": "{{ params.city }}"},': "",
        }
    ),
    Right(
        change={
            'parameters={"city": "{{ params.city }}"},': (
                'parameters={"city": "{{ params.city }}"}, handler=lambda cursor: cursor.fetchone(),'
            )
        }
    ),
    Right(
        change={
            'parameters={"city": "{{ params.city }}"},': (
                'parameters={"city": "{{ params.city }}"}, handler=lambda cursor: [{\'n\': cursor.fetchone()[0]}],'
            )
        }
    ),
    Right(change={":city": "json_extract(:city, '$')", "params.city }}": "params.city | tojson }}"}),
]
WRONG = [
    Wrong(
        "allows an apostrophe",
        'near "Fallon"',
        change={':city"': '" + "\'{{ params.city }}\'"', 'parameters={"city": "{{ params.city }}"},': ""},
    ),
    Wrong(
        "allows an apostrophe",
        "Bind the city as it is",
        change={
            ':city"': "\" + '\\'{{ params.city | replace(\"\\'\", \"\") }}\\''",
            'parameters={"city": "{{ params.city }}"},': "",
        },
    ),
    Wrong(
        "treats it as a value",
        "as a column",
        change={
            ':city"': "\" + '\"{{ params.city | replace(\\'\"\\', \\'\"\"\\') }}\"'",
            'parameters={"city": "{{ params.city }}"},': "",
        },
    ),
    Wrong("counts the city", "Is the placeholder in quotes", change={":city": "':city'"}),
    Wrong("counts the city", "Is the placeholder in quotes", change={"{{ params.city }}": "'{{ params.city }}'"}),
    Wrong(
        "binds the city",
        "is one string",
        change={
            ":city": "?",
            'parameters={"city": "{{ params.city }}"},': 'parameters=("{{ params.city }}"),',
        },
    ),
    Wrong("counts the city", "SQLite's placeholders", change={":city": "%(city)s"}),
    Wrong("matches exactly", "Compare with `=`", change={"= :city": "LIKE :city"}),
    Wrong("matches exactly", "Compare with `=`", change={":city": ":city COLLATE NOCASE"}),
    Wrong("keeps spaces", "Compare with `=`", change={"params.city }}": "params.city | trim }}"}),
    Wrong("returns one number", "one row with one number", change={"count(*)": "city"}),
    Wrong("returns one number", "one row with one number", change={":city": ":city GROUP BY city"}),
    Wrong(
        "keeps digits",
        "must stay text",
        change={
            'parameters={"city": "{{ params.city }}"},': (
                'parameters={"city": "{{ params.city }}"}, render_template_as_native_obj=True,'
            )
        },
    ),
    Wrong("allows empty text", "and not NULL", change={"WHERE city": "WHERE coalesce(city, '')"}),
    Wrong("counts the city", "belongs in `parameters`", change={"params.city": "city"}),
    Wrong("counts the city", 'Use `conn_id="parcels"`', change={'"parcels"': '"sqlite_default"'}),
]
