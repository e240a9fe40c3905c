from airflow.providers.standard.operators.bash import BashOperator


def label_task():
    raise NotImplementedError
