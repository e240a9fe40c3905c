from json import JSONDecodeError

from hooklab.checking import brief

from .._calls import ERRORS, attempt, must_raise, none_refused

NAME = "reading_csv"


def check(t, reading_csv):
    for id in (t.word().upper(), f"R&D+{t.word()} #2", f"%41={t.word()}"):
        t.station(id)
        date = f"2025-{t.random.randint(1, 12):02}-{t.random.randint(1, 28):02}"
        reading = t.weather.reading(id, date)
        wanted = [",".join(reading), ",".join(map(str, reading.values()))]
        got, error = attempt(t, reading_csv, id, date)
        if isinstance(got, str) and got.splitlines() == wanted:
            continue
        if t.wire and (last := t.wire[-1].request).path == "/v1/readings":
            for name, value in (("station", id), ("date", date)):
                t.expect(
                    name in last.query,
                    "sends the query parameters",
                    f"Your query string had no `{name}`. Send `{value}` under that name, with `params=`.",
                )
                t.expect(
                    last.query[name] == value,
                    "sends the query parameters",
                    f"The {name} was `{value}`, and the service received `{last.query[name]}`. "
                    "Give the value to `params=` as it is, and it is encoded for you.",
                )
            t.expect(
                last.headers.get("accept") == "text/csv",
                "asks for CSV",
                f"Your request had `Accept: {last.headers.get('accept', '')}`, so the service sent JSON. "
                "Send the header `Accept: text/csv`.",
            )
        if isinstance(error, JSONDecodeError) and t.wire and t.wire[-1].reply.status == 200:
            t.fail(
                "returns the CSV as a string",
                "The service sent CSV, and your code tried to read it as JSON. Return `response.text`.",
            )
        if error:
            raise error
        none_refused(t)
        t.fail(
            "returns the CSV as a string", f"You returned `{brief(got)}`. Return the body as a string: `response.text`."
        )
    t.tick("returns the CSV as a string")

    must_raise(t, reading_csv, t.word().upper(), date)
    for status, html in ERRORS:
        t.fresh()
        t.weather.fail_next(status, html=html, times=None)
        must_raise(t, reading_csv, "OSL", date)
