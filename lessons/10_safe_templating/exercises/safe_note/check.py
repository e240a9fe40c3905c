from urllib.parse import unquote

from airflow.providers.http.operators.http import HttpOperator

from hooklab.checking import expect

from .. import _tasks

NAME = "note_task"


def check(t, note_task):
    dag, made = _tasks.build(t, note_task, HttpOperator, "alert", "note")
    expect.no_request_at_parse_time(t, "Your function", "Leave that to the task.")
    word = t.word()
    for id, note in (
        (t.word(), t.word()),
        (f"Tromsø {word}+1 %41 #2?a&b ", f' O\'Hara says "icy" & <{word}>\r\n\t\fC:\\new ø 📦 {{{{ 7*7 }}}} '),
        (f"2026/27/{word}/", "1.50"),
        ("007", ""),
    ):
        t.wire.clear()
        t.weather.alerts[id] = {"id": id, "station": "OSL", "below_c": 0, "note": word, "notify": {}}
        run = t.run(dag, params={"alert": id, "note": note})
        task, wanted = run.tasks[made.task_id], {"note": f"Desk: {note}"}
        t.expect(t.wire, "sends the request", f"The task sent no request, and {_tasks.ending(run, task)}.")
        for request in (sent.request for sent in t.wire):
            t.expect(request.method == "PATCH", "uses PATCH", f"The task sent {request.method}, and should send PATCH.")
            advice = "Use this run's `params.alert`."
            if id.startswith("Tromsø"):
                advice = "Percent-encode the id, once, and keep its spaces."
            if "%252F" in request.path:
                advice = "`%252F` is `/` encoded twice, so replace it after `urlencode`, not before."
            elif "/" in id:
                advice = "`urlencode` leaves `/` alone."
            t.expect(
                [unquote(part) for part in request.path.split("/")] == ["", "v1", "alerts", id],
                "puts the alert's id in the path",
                f"For the alert `{id}`, the task called {_tasks.code(request.path)}. The whole id must be one part of "
                f"the path, after `/v1/alerts/`. {advice}",
            )
            t.expect(
                request.json is not None,
                "sends valid JSON",
                f"For the note {_tasks.code(repr(note))}, the body was {_tasks.code(repr(request.text))}, which is "
                "not JSON. Send a string, and escape the whole note at run time with `tojson`, which adds the quotes.",
            )
            t.expect(
                request.json == wanted,
                "sends the note unchanged",
                f"The body meant {_tasks.code(request.json)}, and should mean {_tasks.code(wanted)}.",
            )
            t.expect(
                request.media_type == "application/json",
                "sets Content-Type",
                "The body is JSON, but no header says so. Send `Content-Type: application/json`.",
            )
        t.succeeded(run)
