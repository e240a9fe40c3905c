from hooklab.checking import Exercise, Right, Wrong

from ._hooks import expect_bearer, expect_timeouts, quietly, token_connection

TEMPERATURES = (4.5, -2.0, 0.0, -0.1, 9.0, 0.1, -6.5)


def stock(t):
    """Give two new countries a station at each temperature. Returns each country's {station: temperature}."""
    countries = {
        t.word().upper(): {t.word().upper(): temp for temp in t.random.sample(TEMPERATURES[:-1], 6) + [-6.5]}
        for _ in range(2)
    }
    temps = {id: temp for stations in countries.values() for id, temp in stations.items()}
    t.weather.stations += [
        {"id": id, "city": id.title(), "country": country} for country, ids in countries.items() for id in ids
    ]
    real = t.weather.reading
    t.weather.reading = lambda station, *date: real(station, *date) | {"temp_c": temps.get(station, -9.0)}
    t.weather.shorten_pages([4, 0])
    return countries


def check(t, FrostOperator):
    from airflow.sdk import BaseOperator

    t.expect(
        isinstance(FrostOperator, type) and issubclass(FrostOperator, BaseOperator),
        "is an operator",
        "`FrostOperator` should be a subclass of `BaseOperator`.",
    )
    countries = stock(t)
    first, second = countries
    conn_id = token_connection(t, login=t.word())

    def tasks():
        FrostOperator(task_id="default", country=first, http_conn_id=conn_id)
        return FrostOperator(task_id="given", country=second, below_c=4.5, http_conn_id=conn_id, retries=1)

    dag, given = quietly(t, lambda: t.dag(tasks))
    t.expect(
        given.retries == 1,
        "takes task arguments",
        "The task was given `retries=1` and lost it. Pass `**kwargs` on to `super().__init__`.",
    )
    run = t.run(dag)
    t.succeeded(run)
    for name in t.lookups:
        t.expect(name == conn_id, "uses its connection", f"The task was given `{conn_id}`, and looked up `{name}`.")
    for task_id, country, limit in (("default", first, 0), ("given", second, 4.5)):
        got, temps = run.tasks[task_id].value, countries[country]
        wanted = [id for id, temp in temps.items() if temp < limit]
        why = ""
        if got is None:
            why = " Does `execute` return the list?"
        elif not any("cursor" in sent.request.query for sent in t.wire):
            why = " No request followed the cursor."
        elif got == [id for id in list(temps)[:4] if id in wanted]:
            why = " The second page was empty, but had a cursor. Only a null cursor ends the list."
        elif isinstance(got, list) and any(isinstance(id, str) and id not in temps for id in got):
            why = " Some of yours are not that country's ids. Send `country` with the request for every page."
        elif got == [id for id, temp in temps.items() if temp <= limit]:
            why = f" A station at exactly {limit} is not below it."
        t.expect(
            got == wanted,
            "returns the cold stations",
            f"The task's XCom is `{got!r:.150}`, and that country's stations below {limit} are `{wanted}`.{why}",
        )
    expect_bearer(t, has_login=True)
    expect_timeouts(t, "execute")

    t.weather.fail_next(503, times=None, after=1, only="/v1/readings")
    dag, _ = t.dag(lambda: FrostOperator(task_id="outage", country=first, http_conn_id=conn_id))
    task = t.run(dag).tasks["outage"]
    t.expect(
        task.state == "failed",
        "fails on an error",
        f"Readings got 503, and the task ended as `{task.state}` with `{task.value!r:.80}`. Let the error out of "
        "`execute`, or an outage looks like a mild night.",
    )


PLUMBING = """
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import BaseOperator
        from requests.auth import AuthBase


        class BearerAuth(AuthBase):
            def __init__(self, token):
                self.token = token

            def __call__(self, request):
                request.headers["Authorization"] = f"Bearer {self.token}"
                return request


        class StationsHook(HttpHook):
            def __init__(self, http_conn_id):
                super().__init__(method="GET", http_conn_id=http_conn_id)

            def _request(self, method, endpoint, **options):
                with self.get_conn() as session:
                    session.auth = BearerAuth(self.get_connection(self.http_conn_id).password)
                    url = self.url_from_endpoint(endpoint)
                    route = {"verify": session.verify, "proxies": session.proxies}
                    response = session.request(method, url, timeout=30, **route, **options)
                response.raise_for_status()
                return response.json()
"""
COLD = "[id for id in ids if hook.temperature(id) < self.below_c]"

exercise = Exercise(
    id="frost-operator",
    title="An operator for frosty stations",
    name="FrostOperator",
    text="""
        Each country's team wants the same task: which of our stations are below freezing? Write
        `FrostOperator(task_id=..., country=..., below_c=0, http_conn_id=...)`, a `BaseOperator`.

        - Its XCom is a list of the ids of that country's stations whose `temp_c` is below `below_c`, in the API's
          order.
        - `GET v1/stations?country=NO` lists a country's stations, in pages with a `next_cursor`, as in lesson 01.
          A page can be short or empty. `GET v1/readings?station=OSL` gives a reading.
        - It takes what any task takes, such as `retries`. Making the task looks nothing up.
        - An error status code fails the task.
        - Requests use the given connection, with its password as a Bearer token, and have a timeout. The starter's
          `_request` sees to that.

        Keep the operator thin: give the hook the public methods that you wish it had.
    """,
    starter=PLUMBING
    + """
            # Add public methods here.


        class FrostOperator(BaseOperator):
            def __init__(self, **kwargs):
                raise NotImplementedError

            def execute(self, context):
                raise NotImplementedError
    """,
    hints=(
        "Write `execute` first, as if the hook had `station_ids(country)` and `temperature(station)`. Then write those "
        "two. Only one of them needs a loop.",
        'In `station_ids`, send `params={"country": country, "cursor": cursor}` until `next_cursor` is `None`; '
        "`requests` leaves out a cursor of `None`. Model the operator on `TemperatureOperator`.",
    ),
    solution=PLUMBING
    + """
            def station_ids(self, country):
                query = {"country": country}
                while True:
                    page = self._request("GET", "v1/stations", params=query)
                    yield from (station["id"] for station in page["stations"])
                    if page["next_cursor"] is None:
                        return
                    query["cursor"] = page["next_cursor"]

            def temperature(self, station):
                return self._request("GET", "v1/readings", params={"station": station})["temp_c"]


        class FrostOperator(BaseOperator):
            def __init__(self, *, country, http_conn_id, below_c=0, **kwargs):
                super().__init__(**kwargs)
                self.country = country
                self.http_conn_id = http_conn_id
                self.below_c = below_c

            def execute(self, context):
                hook = StationsHook(self.http_conn_id)
                ids = hook.station_ids(self.country)
                return [id for id in ids if hook.temperature(id) < self.below_c]
    """,
    why="""
        Paths and cursors are the API's habits, so they live in the hook, where any task can use them. What counts as
        frost is the company's rule, so it lives in the operator. Nothing catches an error: a failed task can be tried
        again, and a list with a station missing cannot be told from a true one.
    """,
    check=check,
    right=[
        Right(
            change={
                "self.below_c = below_c": "self.below_c = below_c; self.hook = StationsHook(http_conn_id)",
                "hook = StationsHook(self.http_conn_id)": 'hook = self.hook; self.log.info(context["run_id"])',
            }
        ),
        Right(
            change={
                '{"country": country}': '{"limit": 100}',
                'in page["stations"])': 'in page["stations"] if station["country"] == country)',
            }
        ),
    ],
    wrong=[
        Wrong("at parse time", change={"self.below_c = below_c": "StationsHook(http_conn_id).get_conn()"}),
        Wrong("lost it", change={"__init__(**kwargs)": '__init__(task_id=kwargs["task_id"])'}),
        Wrong("looked up `weather_token`", change={"Hook(self.http_conn_id)": 'Hook("weather_token")'}),
        Wrong("followed the cursor", change={'page["next_cursor"] is None': "True"}),
        Wrong("Only a null cursor", change={'"] is None': '"] is None or not page["stations"]'}),
        Wrong(
            "for every page",
            change={'query["cursor"] = page["next_cursor"]': 'query = {"cursor": page["next_cursor"]}'},
        ),
        Wrong("is not below it", change={"< self": "<= self"}),
        Wrong("below 4.5", change={"< self.below_c": "< 0"}),
        Wrong("that country's stations", change={'{"country": country}': "{}"}),
        Wrong("return the list", change={f"return {COLD}": f"print({COLD})"}),
        Wrong(
            "mild night",
            change={
                f"return {COLD}": f"try:\n            return {COLD}\n        except Exception:\n            return []"
            },
        ),
    ],
)
