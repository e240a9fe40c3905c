from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator


def count_task():
    raise NotImplementedError
