import os

from hooklab.checking import expect
from hooklab.checking.verdict import own_line

from .._hooks import quietly

NAME = "HomeHook"


def check(t, HomeHook):
    expect.http_hook(t, HomeHook, "HomeHook")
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
            if own_line(error):  # the call fitted, and the constructor's body raised
                raise
            t.fail("takes the id", f"`{call}` raised `{error}`. Name the argument `http_conn_id`, with a default.")

        got, error = t.attempt(hook.home)
        expect.its_connection(t, wanted, "weather", also=("home_station",))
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
