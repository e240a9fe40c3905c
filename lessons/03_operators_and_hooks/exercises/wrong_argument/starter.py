from airflow.providers.sqlite.hooks.sqlite import SqliteHook


def depot_names(conn_id):
    db = SqliteHook(conn_id=conn_id)
    rows = db.get_records("SELECT name FROM depots ORDER BY name")
    return [row[0] for row in rows]
