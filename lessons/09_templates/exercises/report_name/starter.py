from airflow.providers.standard.operators.bash import BashOperator


def report_task():
    raise NotImplementedError
