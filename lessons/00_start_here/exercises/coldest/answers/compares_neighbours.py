from airflow.providers.http.hooks.http import HttpHook


def coldest(station_ids):
    best, previous = None, float("inf")
    for id in station_ids:
        temp = HttpHook("GET", "weather").run(f"v1/readings?station={id}").json()["temp_c"]
        if temp < previous:
            best = id
        previous = temp
    return best
