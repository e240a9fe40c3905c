import requests
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk.exceptions import AirflowNotFoundException


def diagnose(conn_id):
    hook = HttpHook("GET", conn_id)
    try:
        url = hook.url_from_endpoint("v1/me")
    except AirflowNotFoundException:
        return "missing"
    if url.lower().startswith("http://"):
        return "unencrypted"
    options = {"check_response": False, "timeout": 10}
    try:
        response = hook.run("v1/me", extra_options=options)
    except requests.ConnectionError:
        return "unreachable"
    if response.status_code in (401, 403):
        return "refused"
    response.raise_for_status()
    return "ok"
