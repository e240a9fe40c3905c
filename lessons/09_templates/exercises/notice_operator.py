from datetime import timedelta

from hooklab.checking import Exercise, Right, Wrong

from ._runs import expect_rendered, parse

UNRENDERED = "List it in `template_fields`, and read it from `self` only in `execute`."


def check(t, NoticeOperator):
    from airflow.sdk import BaseOperator

    t.expect(
        isinstance(NoticeOperator, type) and issubclass(NoticeOperator, BaseOperator),
        "is an operator",
        "`NoticeOperator` should be a subclass of `BaseOperator`.",
    )
    station, day, word = t.station()["id"], t.day(), t.word()
    before, degrees = day - timedelta(days=1), t.random.randint(2, 9)
    above, temp, under = (float(f"-{degrees}.{tenths}") for tenths in (6, 7, 8))  # so that rounding shows
    real = t.weather.reading
    t.weather.reading = lambda id, *date: real(id, *date) | {"temp_c": temp if date == (str(day),) else 0.0}
    conn_id = t.connection(
        t.word(), schema="https", host=t.host("weather"), login=t.weather.user, password=t.weather.password
    )
    (t.folder / f"{word}.txt").write_text(word + " on {{ ds }}")

    plain = {"station": station, "day": str(day), "below_c": 0, "message": f"{word}.", "http_conn_id": conn_id}
    templated = {
        "station": "{{ params.station }}",
        "day": "{{ ds }}",
        "below_c": "{{ params.below_c }}",
        "message": "Grit on {{ ds }}, see txt",
        "http_conn_id": "{{ params.conn }}",
    }
    cases = {  # task id: (its arguments, what they are, its XCom)
        "a_plain": (plain, f"plain values, {temp} °C and `below_c=0`", f"{station}: {word}."),
        "b_mild": (plain | {"day": str(before)}, "plain values, 0.0 °C and `below_c=0`", None),
        "c_templates": (templated, f"{temp} °C and a limit of {above}", f"{station}: Grit on {day}, see txt"),
        "d_limit": (plain | {"below_c": "{{ params.under }}"}, f"{temp} °C and a limit of {under}", None),
        "e_file": (plain | {"message": f"{word}.txt"}, "a message in a file", f"{station}: {word} on {day}"),
    }

    def tasks():
        for task_id, (arguments, _, _) in cases.items():
            _, error = t.attempt(lambda id=task_id, given=arguments: NoticeOperator(task_id=id, **given))
            t.expect(
                "{{" not in str(error),
                "keeps its arguments",
                f"The constructor raised `{error!r:.150}`. At parse time an argument is still a template, so convert "
                "or look it up in `execute`.",
            )
            if error:
                raise error

    params = {"station": "osl", "below_c": 0, "under": under, "conn": "weather"}
    dag = parse(t, tasks, params=params, template_searchpath=[str(t.folder)])
    t.expect(not t.lookups, "looks nothing up", "The constructor looked up a connection. Leave that to `execute`.")
    chosen = {"station": station.lower(), "below_c": above, "conn": conn_id}
    run = t.run(dag, logical_date=str(day), params=chosen)
    for name in t.lookups:
        expect_rendered(t, name, "The task looked up the connection", UNRENDERED)
        t.expect(name == conn_id, "uses its connection", f"The task was given `{conn_id}`, and looked up `{name}`.")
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
            ("not supported between instances of", "A rendered `below_c` is text. Convert it in `execute`."),
            ("int() with base 10: '-", "The limit need not be a whole number."),
            ("TemplateNotFound", 'Only `.txt` names a file. Write `(".txt",)`, with its dot and its comma.'),
            ("{{", f"That argument was never rendered. {UNRENDERED}"),
        ):
            t.expect(clue not in task.error, "uses rendered values", f"A task failed with `{task.error}`. {advice}")
    t.succeeded(run)
    t.expect(
        any(sent.request.query.get("date") == str(before) for sent in t.wire),
        "asks for its day",
        f"A task was given `day='{before}'`, and no request had that `date`. Send the task's own `day`.",
    )
    for task_id, (_, given, wanted) in cases.items():
        got = run.tasks[task_id].value
        expect_rendered(t, got if isinstance(got, str) else "", "The XCom was", UNRENDERED)
        why = " Which endings does `template_ext` list?" if str(got).endswith(".txt") else ""
        if task_id in ("c_templates", "d_limit") and (got is None) != (wanted is None):
            why = " Compare with the rendered `below_c`, and keep its fraction."
        t.expect(
            got == wanted, "returns the notice", f"Given {given}, the XCom was `{got!r:.100}`, not `{wanted!r}`.{why}"
        )


exercise = Exercise(
    id="notice-operator",
    title="A frost notice for any day",
    name="NoticeOperator",
    text="""
        Each depot words its frost notice in its own way. Write a `BaseOperator`,
        `NoticeOperator(task_id=..., station=..., day=..., below_c=..., message=..., http_conn_id=...)`.

        - It reads that station's `temp_c` for that day, from `GET v1/readings` with `station` and `date` in the query.
          A plain `HttpHook` on the given connection can sign in.
        - If the temperature is below `below_c`, its XCom is the station's id, a colon, a space and the message:
          `OSL: Grit the yard`. Otherwise it returns `None`.
        - Each of the five arguments may be a plain value or a template. Native rendering is off, and `below_c` need
          not be a whole number.
        - People type `osl` for `OSL`. Use capitals, both in the query and in the notice.
        - A `message` that ends in `.txt` names a template file. Any other message is the text itself.
        - The constructor looks nothing up and sends nothing.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import BaseOperator


        class NoticeOperator(BaseOperator):
            def __init__(self, *, station, day, below_c, message, http_conn_id, **kwargs):
                raise NotImplementedError

            def execute(self, context):
                raise NotImplementedError
    """,
    hints=(
        "Start from `TemperatureOperator`. For each thing that you do to an argument, ask whether it would still work "
        'on the text `"{{ params.x }}"`.',
        'List all five names in `template_fields`, and set `template_ext = (".txt",)`: Airflow reads the file for you. '
        "`.upper()`, `float(...)` and making the hook all go in `execute`.",
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import BaseOperator


        class NoticeOperator(BaseOperator):
            template_fields = ("station", "day", "below_c", "message", "http_conn_id")
            template_ext = (".txt",)

            def __init__(self, *, station, day, below_c, message, http_conn_id, **kwargs):
                super().__init__(**kwargs)
                self.station = station
                self.day = day
                self.below_c = below_c
                self.message = message
                self.http_conn_id = http_conn_id

            def execute(self, context):
                station = self.station.upper()
                query = {"station": station, "date": self.day}
                hook = HttpHook("GET", self.http_conn_id)
                reading = hook.run("v1/readings", query, extra_options={"timeout": 10}).json()
                if reading["temp_c"] < float(self.below_c):
                    return f"{station}: {self.message}"
                return None
    """,
    why="""
        The operator holds no Jinja at all: two class attributes say what to render, and Airflow does it. Even the hook
        waits for `execute`, because one made earlier would keep the unrendered connection id. `float` accepts a number
        and text alike, so nobody has to turn native rendering on to use this operator.
    """,
    check=check,
    right=[
        Right(
            change={
                '"station", "day", "below_c"': '"station", "when", "below_c"',
                "self.day": "self.when",
                '(".txt",)': '[".txt"]',
            }
        ),
        Right(
            change={
                '"station", "day", "below_c"': '"query", "below_c"',
                "self.day = day": 'self.query = {"station": station, "date": day}',
                "self.station.upper()": 'self.query["station"].upper()',
                '"date": self.day': '"date": self.query["date"]',
            }
        ),
    ],
    wrong=[
        Wrong("received the date `{{ ds }}`", change={'"station", "day", ': '"station", '}),
        Wrong("never rendered", change={'"below_c", "message"': '"message"'}),
        Wrong("The XCom was", change={'"message", "http': '"http'}),
        Wrong(
            "looked up the connection",
            change={
                "self.day = day": 'self.day = day; self.hook = HttpHook("GET", http_conn_id)',
                'hook = HttpHook("GET", self.http_conn_id)': "hook = self.hook",
            },
        ),
        Wrong("template itself in capitals", change={"self.station = station": "self.station = station.upper()"}),
        Wrong("still a template", change={"self.below_c = below_c": "self.below_c = float(below_c)"}),
        Wrong("is text", change={"float(self.below_c)": "self.below_c"}),
        Wrong("whole number", change={"float(": "int("}),
        Wrong("keep its fraction", change={"float(self.below_c)": "int(float(self.below_c))"}),
        Wrong("keep its fraction", change={"float(self.below_c)": "round(float(self.below_c))"}),
        Wrong("its comma", change={'(".txt",)': '(".txt")'}),
        Wrong("its dot", change={'(".txt",)': '("txt",)'}),
        Wrong("in capitals", change={".upper()": ""}),
        Wrong("the XCom was", change={'f"{station}: ': 'f"{self.station}: '}),
        Wrong("template_ext", change={'template_ext = (".txt",)': ""}),
        Wrong("0.0 °C", change={"< float": "<= float"}),
        Wrong("keep its fraction", change={"float(self.below_c)": "0"}),
        Wrong("the task's own `day`", change={'"date": self.day': '"date": context["ds"]'}),
        Wrong("looked up `weather`", change={'"GET", self.http_conn_id': '"GET", "weather"'}),
    ],
)
