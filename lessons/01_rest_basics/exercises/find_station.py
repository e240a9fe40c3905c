from hooklab.checking import Exercise, Right, Wrong, brief

from ._calls import attempt, call, must_raise, none_refused


def check(t, find_station):
    for station in (t.station(), t.station()):
        got = call(t, find_station, station["id"])
        if got != station:
            none_refused(t)
            t.fail("returns the station", f"You returned `{brief(got)}`. The station is the dict `{station}`.")

    got, error = attempt(t, find_station, t.word().upper())
    t.expect(
        error is None,
        "returns None for 404",
        f"For a station that does not exist, your function raised `{type(error).__name__}`. "
        "Look for the 404 before anything raises, and return `None`.",
    )
    t.expect(
        got is None,
        "returns None for 404",
        f"For a station that does not exist, you returned `{brief(got)}`, not `None`.",
    )

    t.weather.fail_next(404, html=True, times=None)
    got, error = attempt(t, find_station, t.word().upper())
    t.expect(
        error is None and got is None,
        "returns None for 404",
        "A 404 came with a web page as its body, and your function "
        + (f"raised `{type(error).__name__}`" if error else f"returned `{brief(got)}`")
        + ". Decide by the status code, before you read the body.",
    )

    for status in (503, 401, 403, 400, 405, 410, 429, 500, 502, 504):
        t.fresh()
        t.weather.fail_next(status, html=status in (502, 504), times=None)
        must_raise(t, find_station, t.station()["id"], advice="Only 404 means no station; other errors must raise.")


exercise = Exercise(
    id="find-station",
    title="Missing, or broken?",
    name="find_station",
    text="""
        A station that does not exist is not the same as a service that is down. Write `find_station`, which sends
        `GET {base_url}/v1/stations/{station_id}` with the Bearer token. The id holds only letters.

        - Return the station, as a dict.
        - Return `None` if the status code is 404.
        - Raise on any other error status.
    """,
    starter="""
        import requests


        def find_station(base_url, token, station_id):
            raise NotImplementedError
    """,
    hints=(
        "There are three outcomes, and `response.status_code` tells them apart. Which must you deal with before "
        "`raise_for_status()` sees it?",
        'Send the request with `headers={"Authorization": f"Bearer {token}"}`. Return `None` if the status code is '
        "404. After that, call `raise_for_status()`, and last `.json()`.",
    ),
    solution="""
        import requests


        def find_station(base_url, token, station_id):
            headers = {"Authorization": f"Bearer {token}"}
            response = requests.get(f"{base_url}/v1/stations/{station_id}", headers=headers, timeout=10)
            if response.status_code == 404:
                return None
            response.raise_for_status()
            return response.json()
    """,
    why="""
        Name the one error that you expect, and let all others raise. If every error became `None`, an expired token
        would look as if all the stations had closed.
    """,
    check=check,
    right=[
        Right(
            code="""
            import requests

            def find_station(base_url, token, station_id):
                with requests.Session() as session:
                    session.headers["authorization"] = "bearer " + token
                    try:
                        response = session.get(base_url + "/v1/stations/" + station_id)
                        response.raise_for_status()
                    except requests.HTTPError as error:
                        if error.response.status_code != 404:
                            raise RuntimeError("no luck") from error
                    else:
                        return response.json()
            """
        ),
    ],
    wrong=[
        Wrong("returned `None`. Only 404", change={"response.status_code == 404": "not response.ok"}),
        Wrong("got 401", change={"response.status_code == 404": "400 <= response.status_code < 500"}),
        Wrong("got 502", change={"== 404": "in (404, 502)"}),
        Wrong("returned `{'error'", change={"    response.raise_for_status()\n": ""}),
        Wrong("Look for the 404 before", change={"== 404": '== "404"'}),
        Wrong("before you read the body", change={"    if response": "    body = response.json()\n    if response"}),
        Wrong("used `Basic`", change={"Bearer": "Basic"}),
        Wrong("did not start its", change={"Bearer ": ""}),
        Wrong("had no `Authorization`", change={"headers=headers, ": ""}),
        Wrong("had another token", change={'f"Bearer': '"Bearer'}),
        Wrong("the lesson's address", change={"{base_url}": "https://api.weather.test"}),
        Wrong("The station is the dict", change={"response.json()": "response.text"}),
    ],
)
