from datetime import timedelta

from airflow.providers.http.sensors.http import HttpSensor


def forecast_sensor():
    raise NotImplementedError
