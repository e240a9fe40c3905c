from airflow.providers.http.hooks.http import HttpHook


def city_of(station_id):
    hook = HttpHook("GET", "weather")
    return hook.run(f"v1/stations/{station_id}").json()["city"]
