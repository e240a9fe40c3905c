from urllib.parse import unquote

from hooklab.checking import Exercise, Right, Wrong

from . import _tasks


def check(t, note_task):
    from airflow.providers.http.operators.http import HttpOperator

    dag, made = _tasks.build(t, note_task, HttpOperator, "alert", "note")
    t.expect(not t.wire, "waits for the run", "Your function sent a request at parse time. Leave that to the task.")
    word = t.word()
    for id, note in (
        (t.word(), t.word()),
        (f"Tromsø {word}+1 %41 #2?a&b", f' O\'Hara says "icy" & <{word}>\n\tC:\\new ø {{{{ 7*7 }}}} '),
        (f"2026/27/{word}", "1.50"),
        ("007", ""),
    ):
        t.wire.clear()
        t.weather.alerts[id] = {"id": id, "station": "OSL", "below_c": 0, "note": word, "notify": {}}
        run = t.run(dag, params={"alert": id, "note": note})
        task, wanted = run.tasks[made.task_id], {"note": f"Desk: {note}"}
        t.expect(t.wire, "sends the request", f"The task sent no request, and {_tasks.ending(run, task)}.")
        for request in (sent.request for sent in t.wire):
            t.expect(request.method == "PATCH", "uses PATCH", f"The task sent {request.method}, and should send PATCH.")
            advice = "Percent-encode the id, once." if id.startswith("Tromsø") else "Use this run's `params.alert`."
            if "%252F" in request.path:
                advice = "`%252F` is `/` encoded twice, so replace it after `urlencode`, not before."
            elif "/" in id:
                advice = "`urlencode` leaves `/` alone."
            t.expect(
                [unquote(part) for part in request.path.split("/")] == ["", "v1", "alerts", id],
                "names the alert",
                f"For the alert `{id}`, the task called {_tasks.code(request.path)}. The whole id must be one part of "
                f"the path, after `/v1/alerts/`. {advice}",
            )
            t.expect(
                request.json is not None,
                "sends JSON",
                f"For the note {_tasks.code(repr(note))}, the body was {_tasks.code(repr(request.text))}, which is "
                "not JSON. Send text, and escape the whole note at run time with `tojson`, which adds the quotes.",
            )
            t.expect(
                request.json == wanted,
                "keeps the note",
                f"The body meant {_tasks.code(request.json)}, and should mean {_tasks.code(wanted)}.",
            )
            t.expect(
                request.media_type == "application/json",
                "labels the body",
                "The body is JSON, but no header says so. Send `Content-Type: application/json`.",
            )
        t.succeeded(run)


DATA = """'{"note": {{ ("Desk: " ~ params.note) | tojson }}}'"""

exercise = Exercise(
    id="safe-note",
    title="Two languages in one request",
    name="note_task",
    text="""
        The desk wants to change the note on an existing alert. Write `note_task`. The check calls it inside a DAG of
        its own, which has the string params `alert` and `note`. Return an `HttpOperator`, with any task id, that uses
        the `weather` connection.

        - When it runs, it sends a PATCH to `v1/alerts/<alert>`, and nothing else. The check's alerts have ids such as
          `2026/27 #4`. The whole id must arrive as one part of the path. It is never empty, `.` or `..`.
        - The body is JSON, labelled as such, with one field, `note`. That holds `Desk: ` and then `params.note`,
          exactly, for any text. The note `icy` gives `{"note": "Desk: icy"}`.

        In Jinja, `~` joins two pieces of text. A filter takes only the value just before it, unless you use brackets.
    """,
    starter="""
        from airflow.providers.http.operators.http import HttpOperator


        def note_task():
            raise NotImplementedError
    """,
    hints=(
        "The path and the body are different languages, so each needs its own escaping. After a check, `lab.wire()` "
        "shows both.",
        "For the path, `urlencode` and then replace `/`. For the body, join first and escape last: "
        '`("Desk: " ~ params.note) | tojson`, with no quotes round the braces.',
    ),
    solution="""
        from airflow.providers.http.operators.http import HttpOperator


        def note_task():
            return HttpOperator(
                task_id="note",
                http_conn_id="weather",
                method="PATCH",
                endpoint="v1/alerts/{{ params.alert | urlencode | replace('/', '%2F') }}",
                data='{"note": {{ ("Desk: " ~ params.note) | tojson }}}',
                headers={"Content-Type": "application/json"},
                extra_options={"timeout": 10},
            )
    """,
    why="""
        Escaping is the last thing that happens to a value. A filter takes only what is directly before it, so without
        the brackets `Desk: ` would land outside the quotes that `tojson` writes. In the path, `replace` comes after
        `urlencode`, which would otherwise encode the `%` of `%2F` again.
    """,
    check=check,
    right=[
        Right(change={DATA: """'{{ {"note": "Desk: " + params.note} | tojson }}'"""}),
        Right(change={DATA: """'{"note": "Desk: {{ (params.note | tojson)[1:-1] }}"}'""", '"v1/': '"/v1/'}),
        Right(
            change={
                DATA: "lambda context, jinja_env: json.dumps({'note': 'Desk: ' + context['params']['note']})",
                "from airflow": "import json\nfrom airflow",
            }
        ),
    ],
    wrong=[
        Wrong("Percent-encode the id", change={" | urlencode | replace('/', '%2F')": ""}),
        Wrong("leaves `/` alone", change={" | replace('/', '%2F')": ""}),
        Wrong("encoded twice", change={"urlencode | replace('/', '%2F')": "replace('/', '%2F') | urlencode"}),
        Wrong(
            "not JSON",
            change={
                DATA: "json.dumps({'note': 'Desk: {{ params.note }}'})",
                "from airflow": "import json\nfrom airflow",
            },
        ),
        Wrong("not JSON", change={'("Desk: " ~ params.note)': '"Desk: " ~ params.note'}),
        Wrong("not JSON", change={DATA: "{'note': 'Desk: {{ params.note }}'}"}),
        Wrong("should mean", change={"~ params.note": "~ params.note | trim"}),
        Wrong("The task sent POST", change={'method="PATCH",': ""}),
        Wrong("no header says so", change={'headers={"Content-Type": "application/json"},': ""}),
    ],
)
