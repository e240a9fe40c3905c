from airflow.providers.http.hooks.http import HttpHook


def temperature(station_id):
    raise NotImplementedError
