from datetime import timedelta

from airflow.providers.http.sensors.http import HttpSensor


def forecast_sensor():
    return HttpSensor(
        task_id="wait_for_forecast",
        http_conn_id="weather",
        endpoint="v1/forecasts/{{ ds }}",
        # Add your arguments here.
    )
