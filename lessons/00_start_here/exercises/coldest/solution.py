from airflow.providers.http.hooks.http import HttpHook


def coldest(station_ids):
    hook = HttpHook("GET", "weather")
    readings = [hook.run(f"v1/readings?station={id}").json() for id in station_ids]
    return min(readings, key=lambda reading: reading["temp_c"])["station"]
