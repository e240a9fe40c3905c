from hooklab.checking import Exercise, Right, Wrong

from . import _sensors

INTERVAL = 300


def wait(t, ReportSensor, *, polls=0, ends="done", faults=(), **options):
    """Run the sensor on a new report. A fault is a status code, or None for a dropped connection."""
    t.fresh()
    id, station = str(t.random.randint(100, 9999)), t.random.choice(t.weather.stations)["id"]
    t.weather.reports[id] = {"station": station, "polls": polls, "ends": ends}
    for status in faults:
        t.weather.fail_next(status) if status else t.weather.drop_next()
    fields = t.weather.connections["weather"]
    conn_id = t.connection(f"weather_{t.word()}", schema="https", host=t.host("weather"), **fields)
    options |= {"poke_interval": INTERVAL, "timeout": 12 * INTERVAL}
    dag, sensor = t.dag(
        lambda: ReportSensor(task_id="wait", report_id="{{ params.report }}", http_conn_id=conn_id, **options),
        params={"report": id},
    )
    _sensors.expect_quiet(t)
    for name, value in options.items():
        t.expect(
            getattr(sensor, name) == value,
            "takes sensor arguments",
            f"The sensor was given `{name}={value!r}` and lost it. Pass `**kwargs` on to `super().__init__`.",
        )
    task = t.run(dag).tasks["wait"]
    for name in t.lookups:
        t.expect(name == conn_id, "uses its connection", f"The sensor was given `{conn_id}`, and looked up `{name}`.")
    for sent in t.wire:
        t.expect(
            "params.report" not in sent.request.url,
            "renders the id",
            "The template in `report_id` went out unrendered. List it in `template_fields`, and read it in `poke`.",
        )
        t.expect(
            (sent.request.method, sent.request.path) == ("GET", f"/v1/reports/{id}"),
            "asks for the report",
            f"The sensor sent `{sent.request.method} {sent.request.path}`, and should send `GET /v1/reports/{id}`.",
        )
    if task.exception and not t.wire:
        raise task.exception
    return task, t.weather.reading(station)


def check(t, ReportSensor):
    from airflow.sdk import BaseSensorOperator

    t.expect(
        isinstance(ReportSensor, type) and issubclass(ReportSensor, BaseSensorOperator),
        "is a sensor",
        "`ReportSensor` should be a subclass of `BaseSensorOperator`.",
    )
    task, reading = wait(t, ReportSensor, polls=2, mode="reschedule")
    t.expect(not _sensors.timed_out(task), "ends when done", 'The report was done, and `poke` still said "not yet".')
    if task.exception:
        raise task.exception
    t.expect(
        len(t.wire) >= 3,
        "waits while it runs",
        "The sensor stopped waiting before the report was done. While it is `running`, `poke` must return "
        "something false.",
    )
    t.expect(
        len(t.wire) == len(task.turns),
        "looks once in each poke",
        f"In reschedule mode, the sensor sent {len(t.wire)} requests and was started {len(task.turns)} time(s). "
        "Send one request in each poke, and leave the waiting to the base class.",
    )
    t.expect(
        task.value == reading,
        "returns the reading",
        f"The XCom is `{task.value!r:.200}`, and should be the report's `reading`."
        + " Only a `PokeReturnValue` carries a value out of `poke`." * (task.value is None),
    )
    _sensors.expect_request_timeouts(t)

    faults = [429, 500, 502, 503, 504, None]
    task, reading = wait(t, ReportSensor, faults=faults)
    last = "a dropped connection" if t.wire[-1].reply.dropped else f"a {t.wire[-1].reply.status}"
    t.expect(
        task.state == "success" and task.value == reading,
        "waits through an outage",
        f'The sensor ended as `{task.state}` after {last}. An outage should mean "not yet".'
        + " Catch `requests.ConnectionError`, which is not Python's own `ConnectionError`."
        * bool(t.wire[-1].reply.dropped),
    )
    t.expect(
        t.clock.sleeps.count(INTERVAL) == len(faults),
        "looks once in each poke",
        "After an error, one poke sent the request again. Return something false, and let the next poke ask.",
    )

    task, _ = wait(t, ReportSensor, ends="failed", retries=2)
    t.expect(
        task.state == "failed" and not _sensors.timed_out(task),
        "fails with the report",
        "The report's state was `failed`, and the sensor "
        + ("waited until its timeout" if _sensors.timed_out(task) else f"ended as `{task.state}`")
        + ". That report will never be done, so raise.",
    )
    t.expect(
        task.tries == 1,
        "does not retry a failed report",
        f"The report had failed for good, and the task used {task.tries} tries on it. Lesson 08 named the exception "
        "that ends a task at once.",
    )

    for status in (401, 404):
        task, _ = wait(t, ReportSensor, faults=[status])
        t.expect(
            task.state == "failed" and len(t.wire) == 1,
            "raises on other errors",
            f"The service answered {status}, and the sensor did not raise. Here, waiting will not mend that.",
        )
    _, sensor = t.dag(lambda: ReportSensor(task_id="wait", report_id="1", http_conn_id="weather"))
    _sensors.expect_raises_on_other_errors(t, sensor)
    _, sensor = t.dag(lambda: ReportSensor(task_id="wait", report_id="1", http_conn_id=t.word()))
    _, error = t.attempt(lambda: sensor.poke({}))
    t.expect(
        error,
        "raises on other errors",
        "The connection id was not defined, and `poke` did not raise, so the sensor would wait until its timeout. "
        'Catch only the exceptions that mean "not yet".',
    )


exercise = Exercise(
    id="report-sensor",
    title="A sensor for reports",
    name="ReportSensor",
    text="""
        A report can fail, and the `response_check` above would wait for it until the timeout. Write `ReportSensor`, a
        `BaseSensorOperator` that takes `report_id`, `http_conn_id`, and all that any sensor takes. `report_id` can be a
        template. The constructor looks nothing up.

        Each poke sends one `GET v1/reports/<report_id>`, with a timeout, on that connection. Like `weather`, it has a
        login and a password.

        | The poke meets | The sensor |
        |---|---|
        | `"state": "running"` | Says "not yet" |
        | `"state": "done"` | Succeeds, with the body's `"reading"` as its XCom |
        | `"state": "failed"` | Fails at once, even if the task has retries left |
        | 429, 500, 502, 503, 504 or a dropped connection | Says "not yet" |
        | Any other error status | Raises. That includes 404: a report exists from the moment it is ordered |
        | A connection id that is not defined | Raises |
    """,
    starter="""
        import requests
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import BaseSensorOperator, PokeReturnValue
        from airflow.sdk.exceptions import AirflowFailException


        class ReportSensor(BaseSensorOperator):
            def __init__(self, *, report_id, http_conn_id="weather", **kwargs):
                raise NotImplementedError

            def poke(self, context):
                raise NotImplementedError
    """,
    hints=(
        "Sort the table's rows into the three ways in which a poke can end. Deal with them in the order you learn of "
        "them: no response, then the status code, then the body.",
        'A dropped connection raises `requests.ConnectionError`. With `"check_response": False` you can test the '
        "status code before `raise_for_status()`. `AirflowFailException` ends a task with no retry.",
    ),
    solution="""
        import requests
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import BaseSensorOperator, PokeReturnValue
        from airflow.sdk.exceptions import AirflowFailException


        class ReportHook(HttpHook):
            def __init__(self, http_conn_id="weather"):
                super().__init__(method="GET", http_conn_id=http_conn_id)

            def report(self, report_id):
                options = {"timeout": 10, "check_response": False}
                response = self.run(f"v1/reports/{report_id}", extra_options=options)
                response.raise_for_status()
                return response.json()


        class ReportSensor(BaseSensorOperator):
            template_fields = ("report_id",)

            def __init__(self, *, report_id, http_conn_id="weather", **kwargs):
                super().__init__(**kwargs)
                self.report_id = report_id
                self.http_conn_id = http_conn_id

            def poke(self, context):
                try:
                    report = ReportHook(self.http_conn_id).report(self.report_id)
                except (requests.ConnectionError, requests.Timeout) as error:
                    self.log.warning("No response this time: %s", error)
                    return False
                except requests.HTTPError as error:
                    if error.response.status_code not in (429, 500, 502, 503, 504):
                        raise
                    self.log.warning("No report this time: %s", error)
                    return False
                if report["state"] == "failed":
                    raise AirflowFailException(f"Report {self.report_id} failed.")
                return PokeReturnValue(report["state"] == "done", xcom_value=report.get("reading"))
    """,
    why="""
        The hook knows the endpoint, and the sensor knows what each outcome means for the wait. It needs no retry loop,
        because the next poke is the retry. It logs what it lets pass, so that a timeout can be explained afterwards.
        Because `report_id` is a template field, it can be the `.output` of the task that orders the report. Take care
        with `soft_fail` here: it turns an `AirflowFailException` from `poke` into a skip.
    """,
    check=check,
    right=[
        Right(
            code="""
            import requests
            from airflow.providers.http.hooks.http import HttpHook
            from airflow.sdk import BaseSensorOperator
            from airflow.sdk.exceptions import AirflowException, AirflowFailException

            class ReportSensor(BaseSensorOperator):
                template_fields = ["id", "conn"]

                def __init__(self, report_id, http_conn_id, **kwargs):
                    super().__init__(**kwargs)
                    self.id, self.conn = report_id, http_conn_id

                def poke(self, context):
                    hook = HttpHook("GET", self.conn)
                    try:
                        self.body = hook.run(f"/v1/reports/{self.id}", extra_options={"timeout": (3, 9)}).json()
                    except requests.RequestException:
                        return False
                    except AirflowException as error:
                        if str(error)[:3] in ("429", "500", "502", "503", "504"):
                            return None
                        raise
                    if self.body["state"] == "failed":
                        raise AirflowFailException("failed")
                    return "reading" in self.body

                def execute(self, context):
                    super().execute(context)
                    return self.body["reading"]
            """
        ),
    ],
    wrong=[
        Wrong("unrendered", change={'template_fields = ("report_id",)': ""}),
        Wrong("and looked up `weather`", change={"ReportHook(self.http_conn_id)": "ReportHook()"}),
        Wrong("lost it", change={"__init__(**kwargs)": '__init__(task_id=kwargs["task_id"])'}),
        Wrong("before the report was done", change={'report["state"] == "done"': "bool(report)"}),
        Wrong("Only a `PokeReturnValue`", change={'PokeReturnValue(report["state"] == "done", xcom_value=': "("}),
        Wrong("KeyError", change={'report.get("reading")': 'report["reading"]'}),
        Wrong("a dropped connection", change={"requests.ConnectionError": "ConnectionError"}),
        Wrong("answered 400", change={"not in (429, 500, 502, 503, 504)": "in (401, 404)"}),
        Wrong("answered 501", change={"not in (429, 500, 502, 503, 504)": "< 429"}),
        Wrong("after a 429", change={"429, ": ""}),
        Wrong("did not raise", change={"(429, ": "(404, 429, "}),
        Wrong("did not raise", change={"(requests.ConnectionError, requests.Timeout)": "Exception"}),
        Wrong(
            "was not defined",
            change={
                "except (requests.ConnectionError, requests.Timeout) as error:": "except Exception as error:\n"
                "            if isinstance(error, requests.HTTPError):\n"
                "                if error.response.status_code not in (429, 500, 502, 503, 504):\n"
                "                    raise"
            },
        ),
        Wrong("waited until its timeout", change={'== "failed"': '== "error"'}),
        Wrong("used 3 tries", change={"raise AirflowFailException": "raise RuntimeError"}),
        Wrong("no timeout of its own", change={'"timeout": 10, ': ""}),
        Wrong(
            "one request in each poke",
            change={
                'if report["state"] == "failed":': 'while report["state"] == "running":\n'
                "            report = ReportHook(self.http_conn_id).report(self.report_id)\n"
                '        if report["state"] == "failed":'
            },
        ),
    ],
)
