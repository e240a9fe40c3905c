from airflow.sdk import BaseSensorOperator, PokeReturnValue

from hooklab.checking import expect

NAME = "ReadingSensor"


def check(t, ReadingSensor):
    expect.subclass(t, ReadingSensor, NAME, BaseSensorOperator)
    report_id, station = str(t.random.randint(100, 999)), t.station()["id"]
    t.weather.reports[report_id] = {"station": station, "polls": 1, "ends": "done"}
    _, sensor = t.dag(lambda: ReadingSensor(task_id="wait", report_id=report_id))

    got, error = t.attempt(lambda: sensor.poke({}))
    if isinstance(error, KeyError) and error.args == ("reading",):
        t.fail("waits while the report runs", 'A running report has no `"reading"`. Use `report.get("reading")`.')
    if error:
        raise error
    if got:
        t.fail("waits while the report runs", "The report was still running, and `poke` said that it was ready.")

    got, wanted = sensor.poke({}), t.weather.reading(station)
    t.expect(got, "succeeds when the report is done", 'The report was done, and `poke` said "not yet".')
    if not isinstance(got, PokeReturnValue):
        t.fail("returns the reading", f"`poke` returned `{got!r:.100}`. Only a `PokeReturnValue` becomes an XCom.")
    message = f"The XCom would be `{got.xcom_value!r:.150}`, and should be the report's `reading`."
    t.expect(got.xcom_value == wanted, "returns the reading", message)
