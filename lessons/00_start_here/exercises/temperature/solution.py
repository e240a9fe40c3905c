from airflow.providers.http.hooks.http import HttpHook


def temperature(station_id):
    hook = HttpHook("GET", "weather")
    return hook.run(f"v1/readings?station={station_id}").json()["temp_c"]
