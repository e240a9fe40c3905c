from airflow.providers.http.hooks.http import HttpHook


def temp(id):
    return HttpHook("GET", "weather").run("v1/readings?station=" + id).json()["temp_c"]


def coldest(station_ids):
    best, lowest = station_ids[0], temp(station_ids[0])
    for id in station_ids[1:]:
        if temp(id) < lowest:
            best = id
    return best
