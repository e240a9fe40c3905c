from datetime import timedelta

from airflow.providers.http.sensors.http import HttpSensor


def forecast_sensor():
    return HttpSensor(
        task_id="wait_for_forecast",
        http_conn_id="weather",
        endpoint="v1/forecasts/{{ ds }}",
        response_error_codes_allowlist=["404", "429", "500", "502", "503", "504"],
        extra_options={"timeout": 10},
        mode="reschedule",
        poke_interval=timedelta(minutes=20),
        timeout=timedelta(hours=1),
        soft_fail=True,
    )
