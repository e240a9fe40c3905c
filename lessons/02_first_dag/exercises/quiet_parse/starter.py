from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import DAG, Variable, task


def depot_dag():
    depot = Variable.get("depot")
    hook = HttpHook("GET", "weather")

    @task
    def report(city):
        reading = hook.run(f"v1/readings?station={depot}").json()
        return f"{city}: {reading['temp_c']}"

    with DAG("depot") as dag:
        report(hook.run(f"v1/stations/{depot}").json()["city"])
    return dag
