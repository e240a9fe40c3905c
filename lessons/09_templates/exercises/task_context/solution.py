from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import task


@task
def oslo_reading(ds=None):
    query = {"station": "OSL", "date": ds}
    hook = HttpHook("GET", "weather")
    return hook.run("v1/readings", data=query, extra_options={"timeout": 10}).json()
