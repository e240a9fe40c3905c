from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import DAG, Variable, task


def depot_dag():
    raise NotImplementedError
