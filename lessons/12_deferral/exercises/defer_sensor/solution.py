from airflow.providers.http.sensors.http import HttpSensor


def depot_sensor():
    return HttpSensor(
        task_id="wait",
        http_conn_id="weather",
        endpoint="v1/forecasts/{{ ds }}",
        extra_options={"timeout": 10},
        deferrable=True,
        timeout=3600,
    )
