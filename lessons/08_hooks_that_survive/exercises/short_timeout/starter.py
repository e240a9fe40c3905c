from airflow.providers.http.hooks.http import HttpHook


def all_alerts():
    hook = HttpHook("GET", "weather")
    response = hook.run("v1/alerts", extra_options={"timeout": 1})
    return response.json()["alerts"]
