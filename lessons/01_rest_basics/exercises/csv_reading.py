from json import JSONDecodeError

from hooklab.checking import Exercise, Right, Wrong, brief

from ._calls import attempt, must_raise, none_refused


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
                    "sends the query",
                    f"Your query had no `{name}`. Send `{value}` under that name, with `params=`.",
                )
                t.expect(
                    last.query[name] == value,
                    "sends the query",
                    f"The {name} was `{value}`, and the service received `{last.query[name]}`. "
                    "Give the value to `params=` as it is, and it is encoded for you.",
                )
            t.expect(
                last.headers.get("accept") == "text/csv",
                "asks for CSV",
                f"Your request had `Accept: {last.headers.get('accept', '')}`, so the service sent JSON. "
                "Send the header `Accept: text/csv`.",
            )
        t.expect(
            not (isinstance(error, JSONDecodeError) and t.wire and t.wire[-1].reply.status == 200),
            "returns the text",
            "The service sent CSV, and your code tried to read it as JSON. Return `response.text`.",
        )
        if error:
            raise error
        none_refused(t)
        t.fail("returns the text", f"You returned `{brief(got)}`. Return the body as a string: `response.text`.")

    must_raise(t, reading_csv, t.word().upper(), date)
    for status, html in ((401, False), (502, True)):
        t.fresh()
        t.weather.fail_next(status, html=html, times=None)
        must_raise(t, reading_csv, "OSL", date)


exercise = Exercise(
    id="csv-reading",
    title="A reading for the spreadsheet",
    name="reading_csv",
    text="""
        The accountants want readings as CSV. `GET {base_url}/v1/readings` takes the Bearer token, and `station` and
        `date` in the query. It answers in JSON, unless the request has the header `Accept: text/csv`.

        Write `reading_csv`, which returns the CSV body as a string. `date` is text, such as `"2026-10-01"`. Partners
        name their own stations, so an id may look like `R&D+Lab #2`. Raise on an error status.
    """,
    starter="""
        import requests


        def reading_csv(base_url, token, station_id, date):
            raise NotImplementedError
    """,
    hints=(
        "You have four things to send. Which two are headers, and which two belong in the query?",
        "Put `Authorization` and `Accept` in one dict for `headers=`, and `station` and `date` in another for "
        "`params=`. The body is not JSON, so read `response.text`.",
    ),
    solution="""
        import requests


        def reading_csv(base_url, token, station_id, date):
            response = requests.get(
                f"{base_url}/v1/readings",
                params={"station": station_id, "date": date},
                headers={"Authorization": f"Bearer {token}", "Accept": "text/csv"},
                timeout=10,
            )
            response.raise_for_status()
            return response.text
    """,
    why="""
        `Accept` names the format that you want back, and `Content-Type` the format of a body that is being sent.
        `raise_for_status()` matters even more here: `.text` never fails, so an error page would go straight into the
        spreadsheet.
    """,
    check=check,
    right=[
        Right(
            code="""
            from urllib.parse import quote
            from urllib.request import Request, urlopen

            def reading_csv(base_url, token, station_id, date):
                url = f"{base_url}/v1/readings?date={date}&station={quote(station_id)}"
                with urlopen(Request(url, headers={"Authorization": f"Bearer {token}", "Accept": "text/csv"})) as body:
                    return body.read().decode().strip()
            """
        ),
    ],
    wrong=[
        Wrong(
            "the service received `R`",
            change={
                '/v1/readings"': '/v1/readings?station={station_id}&date={date}"',
                'params={"station": station_id, "date": date},': "",
            },
        ),
        Wrong("received `R%26D", change={": station_id": ": requests.utils.quote(station_id)"}),
        Wrong("had no `date`", change={', "date": date': ""}),
        Wrong("had no `station`", change={"params=": "data="}),
        Wrong("so the service sent JSON", change={'"Accept"': '"Content-Type"'}),
        Wrong("as a string", change={"response.text": "response.content"}),
        Wrong("read it as JSON", change={"response.text": "response.json()"}),
        Wrong("must raise", change={"raise_for_status()": "raise_for_status"}),
    ],
)
