from airflow.providers.http.hooks.http import HttpHook


def wind_speed(station_id):
    hook = HttpHook("GET", "weather")
    response = hook.run(f"v1/readings?station={station_id}")
    return response.json()["wind_kmh"]
