import requests
from airflow.sdk import Connection
from airflow.sdk.exceptions import AirflowNotFoundException


def diagnose(conn_id):
    try:
        c = Connection.get(conn_id)
        if (c.host.split("://")[0] if "://" in c.host else c.schema) != "https":
            return "unencrypted"
        c.get_hook(hook_params={"method": "GET"}).run("/v1/me")
    except AirflowNotFoundException:
        return "missing"
    except requests.ConnectionError:
        return "unreachable"
    except Exception as error:
        if str(error).startswith(("401:", "403:")):
            return "refused"
        raise
    return "ok"
