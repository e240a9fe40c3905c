from airflow.providers.http.sensors.http import HttpSensor


def outage_sensor():
    return HttpSensor(
        task_id="wait",
        http_conn_id="weather",
        endpoint="v1/forecasts/2026-10-01",
        response_error_codes_allowlist=["404", "503"],
        extra_options={"timeout": 10},
        timeout=3600,
    )
