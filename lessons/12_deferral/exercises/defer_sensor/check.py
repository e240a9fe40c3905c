from datetime import timedelta

from airflow.providers.http.sensors.http import HttpSensor

NAME = "depot_sensor"


def check(t, depot_sensor):
    _, sensor = t.dag(depot_sensor)
    t.expect(isinstance(sensor, HttpSensor), "returns the sensor", f"Return an `HttpSensor`, not `{sensor!r:.80}`.")
    t.expect(sensor.deferrable, "defers", "The sensor does not defer. Pass `deferrable=True`.")
    message = f"The sensor's `timeout` is {timedelta(seconds=sensor.timeout)}, and should be one hour."
    t.expect(sensor.timeout == 3600, "gives up after an hour", message)
