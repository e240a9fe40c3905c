from airflow.providers.http.operators.http import HttpOperator


def cities_task(country):
    raise NotImplementedError
