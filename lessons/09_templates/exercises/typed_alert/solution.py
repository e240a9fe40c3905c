from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import task


def alert_task():
    @task
    def create(params=None, ds_nodash=None):
        alert = {
            "station": params["station"],
            "below_c": params["below_c"],
            "note": ds_nodash,
        }
        hook = HttpHook("POST", "weather")
        return hook.run("v1/alerts", json=alert, extra_options={"timeout": 10}).json()

    return create()
