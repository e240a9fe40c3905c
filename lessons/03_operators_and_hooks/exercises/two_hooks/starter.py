from airflow.providers.http.hooks.http import HttpHook
from airflow.providers.sqlite.hooks.sqlite import SqliteHook


def save_readings(station_ids, http_conn_id, sqlite_conn_id):
    # 1. Make one hook for each system.
    # 2. Fetch all the readings, and collect (station, temp_c) tuples in a list.
    # 3. Write that list to the table.
    raise NotImplementedError
