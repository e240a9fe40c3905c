from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import BaseHook


def save_readings(station_ids, http_conn_id, sqlite_conn_id):
    with BaseHook.get_hook(sqlite_conn_id).get_conn() as db:  # one transaction
        for id in station_ids:
            reading = HttpHook("GET", http_conn_id).run(f"v1/readings?station={id}").json()
            db.execute("REPLACE INTO readings VALUES (:station, :temp_c)", reading)
    db.close()
