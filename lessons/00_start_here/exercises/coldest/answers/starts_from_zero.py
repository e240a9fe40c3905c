from airflow.providers.http.hooks.http import HttpHook


def coldest(station_ids):
    best, lowest = None, 0
    for id in station_ids:
        temp = HttpHook("GET", "weather").run(f"v1/readings?station={id}").json()["temp_c"]
        if temp < lowest:
            best, lowest = id, temp
    return best
