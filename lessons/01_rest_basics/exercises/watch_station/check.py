from hooklab.checking import brief

from .._calls import ERRORS, attempt, must_raise, none_refused

NAME = "watch_station"


def check(t, watch_station):
    for below_c, email in ((t.random.randint(-9, -2) + 0.5, f"{t.word()}+Ice&Snow@parcels.test"), (0, "a@b.test")):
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
                t.fail(
                    "creates one alert and one subscription",
                    f"Your function created {len(made)} {kind}. It should create one.",
                )
        for name, value in (("station", station), ("below_c", below_c), ("notify", {"email": email})):
            t.expect(
                alerts[0][name] == value,
                "sends the alert's fields",
                f"The alert's `{name}` is `{brief(alerts[0][name])}`, and should be `{value!r}`.",
            )
        for name, value in (("station", station), ("email", email)):
            t.expect(
                subscriptions[0][name] == value,
                "sends the subscription's fields",
                f"The form's `{name}` arrived as `{subscriptions[0][name]}`, not `{value}`. "
                "Give `data=` a dict of the values, and they are encoded for you.",
            )
        t.expect(
            got == alerts[0]["id"],
            "returns the id",
            f"You returned `{brief(got)}`. Return the new alert's id, the number `{alerts[0]['id']}`.",
        )

    for path in ("/v1/alerts", "/v1/subscriptions"):
        for status, html in ERRORS:
            t.fresh()
            t.weather.fail_next(status, html=html, times=None, only=f"POST {path}")
            must_raise(t, watch_station, "OSL", below_c, email, advice="An error status on either request must raise.")
