def diagnose(id):
    from airflow.sdk import Connection

    try:
        Connection.get(id)
    except Exception:
        return "missing"
    return "ok"
