import os

from hooklab.checking import Exercise, Right, Wrong

from ._hooks import quietly


def check(t, HomeHook):
    t.expect_http_hook(HomeHook, "HomeHook")
    for named in (True, False):
        t.fresh()
        station = t.random.choice(t.weather.stations)
        station["id"] = os.environ["AIRFLOW_VAR_HOME_STATION"] = t.word().upper()
        wanted, arguments = "weather", {}
        if named:
            fields = {"schema": "https", "host": t.host("weather"), **t.weather.connections["weather"]}
            wanted = arguments["http_conn_id"] = t.connection(f"weather_{t.word()}", **fields)
        call = f'HomeHook(http_conn_id="{wanted}")' if named else "HomeHook()"
        try:
            hook = quietly(t, lambda arguments=arguments: HomeHook(**arguments))
        except TypeError as error:
            t.fail("takes the id", f"`{call}` raised `{error}`. Name the argument `http_conn_id`, with a default.")

        got, error = t.attempt(hook.home)
        if error and not t.lookups and "None" not in str(error):
            raise error
        used = [name for name in t.lookups if name != "home_station"]
        if used or "conn_id" in str(error):
            t.expect(
                used and set(used) == {wanted},
                "uses its connection",
                f"`{call}` should use the connection `{wanted}`, and it looked for `{(used or [None])[-1]}`. "
                "Pass the id on to `super().__init__`.",
            )
        for sent in t.wire:
            t.expect(
                sent.request.method == "GET",
                "sends a GET",
                f"`home()` sent a {sent.request.method}. `HttpHook` sends POST unless its constructor is told `GET`.",
            )
        if error:
            raise error
        t.expect(
            got == station,
            "returns the station",
            f"`home()` returned `{got!r:.100}`, and the Variable `home_station` names `{station}`.",
        )


exercise = Exercise(
    id="mend-constructor",
    title="Mend a constructor",
    name="HomeHook",
    text="""
        `HomeHook` fetches the station nearest to head office, whose id is in the Variable `home_station`. It signs in
        with a login and password, which `HttpHook` handles. Its constructor has three faults. Remove the `raise` line
        and mend the class, so that:

        - It is still an `HttpHook`. `HomeHook(http_conn_id=...)` uses that connection, and `HomeHook()` uses `weather`.
        - Making the hook looks nothing up: no connection, and no Variable.
        - `home()` sends a GET, and returns that station as a dict.

        The check defines the Variable.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import Variable


        class HomeHook(HttpHook):
            def __init__(self, conn_id=None, *args, **kwargs):
                raise NotImplementedError  # remove this line
                super().__init__(*args, http_conn_id=conn_id, **kwargs)
                self.station = Variable.get("home_station")

            def home(self):
                return self.run(f"v1/stations/{self.station}").json()
    """,
    hints=(
        "Take the constructor a line at a time. What is its argument called? Which method will `HttpHook` choose? "
        "Which line needs something from outside?",
        'The signature is `(self, http_conn_id="weather")`. Pass that and `method="GET"` to `super().__init__`, and '
        "move `Variable.get` into `home`.",
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import Variable


        class HomeHook(HttpHook):
            def __init__(self, http_conn_id="weather"):
                super().__init__(method="GET", http_conn_id=http_conn_id)

            def home(self):
                station = Variable.get("home_station")
                return self.run(f"v1/stations/{station}", extra_options={"timeout": 30}).json()
    """,
    why="""
        The constructor now needs nothing from outside, so it is safe anywhere in a DAG file. A missing Variable fails
        one task instead of the whole parse. The timeout was not asked for; the next section says why it is there.
    """,
    check=check,
    right=[
        Right(
            code="""
            from functools import cached_property
            from airflow.providers.http.hooks.http import HttpHook
            from airflow.sdk import Variable

            class HomeHook(HttpHook):
                default_conn_name = "weather"

                def __init__(self, *, http_conn_id=None, **kwargs):
                    super().__init__(http_conn_id=http_conn_id or self.default_conn_name, **kwargs)

                @cached_property
                def station(self):
                    return Variable.get("home_station")

                def home(self):
                    return self.get_conn().get(self.url_from_endpoint("/v1/stations/" + self.station)).json()
            """
        ),
    ],
    wrong=[
        Wrong("looked up `home_station`", change={"=http_conn_id)": '=http_conn_id); Variable.get("home_station")'}),
        Wrong("at parse time", change={"=http_conn_id)": "=http_conn_id); self.session = self.get_conn()"}),
        Wrong("sent a POST", change={'method="GET", ': ""}),
        Wrong("looked for `http_default`", change={", http_conn_id=http_conn_id": ""}),
        Wrong("looked for `weather`", change={"=http_conn_id)": '="weather")'}),
        Wrong("with a default", change={'="weather"': ""}),
        Wrong("should use the connection `weather`", change={'="weather"': "=None"}),
        Wrong("Name the argument", change={'http_conn_id="weather"': 'conn_id="weather"', "=http_conn_id": "=conn_id"}),
        Wrong("`home()` returned", change={".json()": ""}),
    ],
)
