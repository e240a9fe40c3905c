from airflow.providers.http.hooks.http import HttpHook
from airflow.providers.sqlite.hooks.sqlite import SqliteHook


def save_readings(station_ids, http_conn_id, sqlite_conn_id):
    raise NotImplementedError
