from airflow.providers.http.hooks.http import HttpHook


def city_of(station_id):
    hook = HttpHook("GET", "weather")
    raise NotImplementedError
