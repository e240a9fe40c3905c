from hooklab.checking import Exercise, Right, Wrong, brief

from ._calls import attempt, must_raise, none_refused


def check(t, watch_station):
    for below_c, email in ((t.random.randint(-9, -2) + 0.5, f"{t.word()}+ice&snow@parcels.test"), (0, "a@b.test")):
        t.fresh()
        t.weather.alerts_made = t.random.randint(100, 900)
        station = t.station()["id"]
        got, error = attempt(t, watch_station, station, below_c, email)
        if isinstance(error, KeyError) and error.args == ("id",):
            none_refused(t)
            t.fail("returns the id", "Your code raised `KeyError: 'id'`. Only the response to the alert has an `id`.")
        if error:
            raise error
        alerts, subscriptions = list(t.weather.alerts.values()), t.weather.subscriptions
        for kind, made in (("alerts", alerts), ("subscriptions", subscriptions)):
            if len(made) != 1:
                none_refused(t)
                t.fail("creates one of each", f"Your function created {len(made)} {kind}. It should create one.")
        for name, value in (("station", station), ("below_c", below_c), ("notify", {"email": email})):
            t.expect(
                alerts[0][name] == value,
                "sends the alert",
                f"The alert's `{name}` is `{brief(alerts[0][name])}`, and should be `{value!r}`.",
            )
        for name, value in (("station", station), ("email", email)):
            t.expect(
                subscriptions[0][name] == value,
                "sends the form",
                f"The form's `{name}` arrived as `{subscriptions[0][name]}`, not `{value}`. "
                "Give `data=` a dict of the values, and they are encoded for you.",
            )
        t.expect(
            got == alerts[0]["id"],
            "returns the id",
            f"You returned `{brief(got)}`. Return the new alert's id, the number `{alerts[0]['id']}`.",
        )

    for path in ("/v1/alerts", "/v1/subscriptions"):
        for status, html in ((400, False), (503, True)):
            t.fresh()
            t.weather.fail_next(status, html=html, times=None, only=f"POST {path}")
            must_raise(t, watch_station, "OSL", below_c, email, advice="An error status on either request must raise.")


exercise = Exercise(
    id="watch-station",
    title="Two requests, two kinds of body",
    name="watch_station",
    text="""
        A new depot needs one frost alert and one subscription to the daily bulletin. Write `watch_station`, which
        creates both, with the Bearer token. Here is the API's documentation:

        | Request | Body | Fields |
        |---|---|---|
        | `POST {base_url}/v1/alerts` | JSON | `station`; `below_c`, a number; `notify`, here `{"email": email}` |
        | `POST {base_url}/v1/subscriptions` | A form | `station`; `email`, which may hold `+` or `&` |

        Return the new alert's `id`, a number. Raise if either request gets an error status.
    """,
    starter="""
        import requests


        def watch_station(base_url, token, station_id, below_c, email):
            raise NotImplementedError
    """,
    hints=(
        "Find each kind of body in the table of `params=`, `data=` and `json=`. Which response holds the id?",
        "Post one dict with `json=` and the other with `data=`, and leave `Content-Type` to `requests`. Call "
        "`raise_for_status()` on both responses. The id is in the body of the alert's response.",
    ),
    solution="""
        import requests


        def watch_station(base_url, token, station_id, below_c, email):
            with requests.Session() as session:
                session.headers["Authorization"] = f"Bearer {token}"

                alert = {"station": station_id, "below_c": below_c, "notify": {"email": email}}
                created = session.post(f"{base_url}/v1/alerts", json=alert, timeout=10)
                created.raise_for_status()

                form = {"station": station_id, "email": email}
                subscribed = session.post(f"{base_url}/v1/subscriptions", data=form, timeout=10)
                subscribed.raise_for_status()
            return created.json()["id"]
    """,
    why="""
        The session holds only what both requests share, and `with` closes it afterwards. The second response needs
        its `raise_for_status()` although you never read its body: nothing else would tell you that it failed.

        If it does fail, the alert already exists, and calling the function again makes another. The next exercise
        deals with that.
    """,
    check=check,
    right=[
        Right(
            code="""
            import json
            from urllib.parse import urlencode
            import requests

            def watch_station(base_url, token, station_id, below_c, email):
                def post(path, body, kind):
                    headers = {"Authorization": f"Bearer {token}", "Content-Type": f"application/{kind}"}
                    response = requests.post(f"{base_url}/v1/{path}", body, headers=headers)
                    assert response.status_code == 201
                    return response
                post("subscriptions", urlencode({"email": email, "station": station_id}), "x-www-form-urlencoded")
                alert = dict(station=station_id, below_c=float(below_c), note="Frost", notify={"email": email})
                return int(post("alerts", json.dumps(alert), "json").headers["Location"].split("/")[-1])
            """
        ),
    ],
    wrong=[
        Wrong("takes JSON", change={"json=alert": "data=alert"}),
        Wrong("takes a form", change={"data=form": "json=form"}),
        Wrong("carried on", change={"data=form": "params=form", "subscribed.raise_for_status()": ""}),
        Wrong("`POST /v1/subscriptions` got 400", change={"subscribed.raise_for": "created.raise_for"}),
        Wrong("The alert's `notify`", change={', "notify": {"email": email}': ""}),
        Wrong("The alert's `below_c`", change={": below_c": ": int(below_c)"}),
        Wrong("arrived as", change={'"email": email}\n': '"email": requests.utils.quote(email)}\n'}),
        Wrong("Only the response to the alert", change={"created.json()": "subscribed.json()"}),
        Wrong("Return the new alert's id", change={'.json()["id"]': ".json()"}),
    ],
)
