from airflow.providers.http.operators.http import HttpOperator


def reading_task(station, days_back):
    raise NotImplementedError
