from airflow.providers.http.hooks.http import HttpHook
from airflow.providers.sqlite.hooks.sqlite import SqliteHook


def save_readings(station_ids, http_conn_id, sqlite_conn_id):
    weather = HttpHook(method="GET", http_conn_id=http_conn_id)
    db = SqliteHook(sqlite_conn_id=sqlite_conn_id)
    rows = []
    for station in station_ids:
        reading = weather.run(
            "v1/readings", data={"station": station}, extra_options={"timeout": 10}
        ).json()
        rows.append((station, reading["temp_c"]))
    db.insert_rows("readings", rows, replace=True)
