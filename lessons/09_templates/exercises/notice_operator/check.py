from datetime import timedelta

from airflow.sdk import BaseOperator

from hooklab.checking import expect

from .._runs import expect_rendered

NAME = "NoticeOperator"

UNRENDERED = "List it in `template_fields`, and read it from `self` only in `execute`."


def check(t, NoticeOperator):
    expect.subclass(t, NoticeOperator, NAME, BaseOperator)
    day, word = t.day(), t.word()
    before, degrees = day - timedelta(days=1), t.random.randint(2, 9)
    above, temp, under = (float(f"-{degrees}.{tenths}") for tenths in (6, 7, 8))  # so that rounding shows
    station, mild = t.station(temp_c=temp)["id"], t.station(temp_c=0.0)["id"]
    conn_id = t.connection(
        t.word(), schema="https", host=t.host("weather"), login=t.weather.user, password=t.weather.password
    )
    (t.folder / f"{word}.txt").write_text(word + " on {{ ds }}")

    plain = {"station": station, "day": str(day), "below_c": 0, "message": f"{word}.", "http_conn_id": conn_id}
    at_zero = plain | {"station": mild, "day": str(before), "message": f"See {word}.sql"}
    templated = {
        "station": "{{ params.station }}",
        "day": "{{ ds }}",
        "below_c": "{{ params.below_c }}",
        "message": "Grit on {{ ds }}, see txt",
        "http_conn_id": "{{ params.conn }}",
    }
    cases = {  # task id: (its arguments, what they are, its XCom)
        "a_plain": (plain, f"plain values, {temp} °C and `below_c=0`", f"{station}: {word}."),
        "b_mild": (at_zero, "plain values, 0.0 °C and `below_c=0`", None),
        "c_templates": (templated, f"{temp} °C and a limit of {above}", f"{station}: Grit on {day}, see txt"),
        "d_limit": (plain | {"below_c": "{{ params.under }}"}, f"{temp} °C and a limit of {under}", None),
        "e_file": (plain | {"message": f"{word}.txt"}, "a message in a file", f"{station}: {word} on {day}"),
        "f_zero": (at_zero | {"below_c": 0.5}, "0.0 °C and `below_c=0.5`", f"{mild}: See {word}.sql"),
    }

    def tasks():
        for task_id, (arguments, _, _) in cases.items():
            _, error = t.attempt(lambda id=task_id, given=arguments: NoticeOperator(task_id=id, **given))
            if "{{" in str(error):
                t.fail(
                    "stores its arguments unchanged",
                    f"The constructor raised `{error!r:.150}`. At parse time an argument is still a template, so "
                    "convert or look it up in `execute`.",
                )
            if error:
                raise error

    params = {"station": "osl", "below_c": 0, "under": under, "conn": "weather"}
    dag, _ = t.dag(tasks, params=params, template_searchpath=[str(t.folder)])
    expect.nothing_at_parse_time(t, "Your constructor", "Leave that to `execute`.")
    chosen = {"station": station.lower(), "below_c": above, "conn": conn_id}
    run = t.run(dag, logical_date=str(day), params=chosen)
    for name in t.lookups:
        expect_rendered(t, name, "The task looked up the connection", UNRENDERED)
    expect.its_connection(t, conn_id, "weather")
    for sent in t.wire:
        for name, value in sent.request.query.items():
            expect_rendered(t, value, f"The service received the {name}", UNRENDERED)
        t.expect(
            sent.request.query.get("station") != station.lower(),
            "sends the id in capitals",
            f"The service was asked for `{station.lower()}`. Put the rendered id in capitals.",
        )
    for task in run.tasks.values():
        for clue, advice in (
            ("'PARAMS' is undefined", "The constructor put the template itself in capitals. Do that in `execute`."),
            ("not supported between instances of", "A rendered `below_c` is a string. Convert it in `execute`."),
            ("int() with base 10: '-", "The limit need not be a whole number."),
            ("TemplateNotFound", 'Only `.txt` names a file. Write `(".txt",)`, with its dot and its comma.'),
            ("{{", f"That argument was never rendered. {UNRENDERED}"),
        ):
            if clue in task.error:
                t.fail("uses rendered values", f"A task failed with `{task.error}`. {advice}")
    t.succeeded(run)
    asked = {(sent.request.query.get("station"), sent.request.query.get("date")) for sent in t.wire}
    for id, date in ((mild, str(before)), (station, str(day))):
        t.expect(
            (id, date) in asked,
            "asks for its day",
            f"A task was given `{id}` and `{date}`, and no request had that `station` and that `date`. "
            "Send the task's own `day`.",
        )
    for task_id, (_, given, wanted) in cases.items():
        got = run.tasks[task_id].value
        expect_rendered(t, got if isinstance(got, str) else "", "The XCom was", UNRENDERED)
        why = " Which endings does `template_ext` list?" if str(got).endswith(".txt") else ""
        if task_id in ("c_templates", "d_limit") and (got is None) != (wanted is None):
            why = " Compare with the rendered `below_c`, and keep its fraction."
        elif task_id == "f_zero" and got is None:
            why = " Python takes 0.0 for false, but 0.0 is a temperature like any other."
        t.expect(
            got == wanted, "returns the notice", f"Given {given}, the XCom was `{got!r:.100}`, not `{wanted!r}`.{why}"
        )
