from airflow.providers.http.hooks.http import HttpHook


def country_of(station):
    hook = HttpHook(http_conn_id="weather")
    response = hook.run(f"v1/stations/{station}", extra_options={"timeout": 10})
    return response.json()["country"]
