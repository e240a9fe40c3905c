from airflow.providers.http.operators.http import HttpOperator

from .. import _tasks

NAME = "bergen_alert_task"


def check(t, bergen_alert_task):
    dag, _ = _tasks.build(t, bergen_alert_task, HttpOperator, "note")
    note = f"Very \"icy\" at O'Hara's\n{t.word()}\\yard"
    run = t.run(dag, params={"note": note})
    if not t.wire:
        t.succeeded(run)
        t.fail("sends the request", "The task sent no request. Change only the `data` line.")
    request, wanted = t.wire[-1].request, {"station": "BGO", "below_c": 2, "note": note}
    t.expect(
        request.json is not None,
        "sends valid JSON",
        f"The body was {_tasks.code(request.text)}, which is not valid JSON. "
        "Escape the note with `tojson`, and put no quotes of your own around it.",
    )
    t.expect(
        request.json == wanted,
        "sends the note unchanged",
        f"The body meant {_tasks.code(request.json)}, and should mean {_tasks.code(wanted)}.",
    )
    t.succeeded(run)
