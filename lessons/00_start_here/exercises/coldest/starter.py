from airflow.providers.http.hooks.http import HttpHook


def coldest(station_ids):
    raise NotImplementedError
