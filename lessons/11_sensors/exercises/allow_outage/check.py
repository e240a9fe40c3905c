from airflow.providers.http.sensors.http import HttpSensor

from .. import _sensors

NAME = "outage_sensor"


def check(t, outage_sensor):
    _, sensor = _sensors.build(t, outage_sensor, HttpSensor)

    def poke(status):
        t.weather.fail_next(status)
        return t.attempt(lambda: sensor.poke({}))

    for status in (404, 503):
        ready, error = poke(status)
        point = f"waits after a {status}"
        if "startswith" in str(error):
            t.fail(point, "Write each status code as a string, in quotes.")
        if error and not str(error).startswith(str(status)):
            raise error
        ending = "raised an exception" if error else "succeeded"
        t.expect(not (ready or error), point, f'The sensor {ending} on a {status}, which should mean "not yet".')
    _, error = poke(401)
    t.expect(error, "raises on a 401", "The sensor did not raise on a 401. Waiting will not fix a wrong password.")
