from airflow.providers.http.hooks.http import HttpHook


def coldest(station_ids):
    def temperature(id):
        return HttpHook("GET", "weather").run("v1/readings", {"station": id}).json()["temp_c"]

    return sorted(station_ids, key=temperature)[0]
