from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator


def count_task():
    return SQLExecuteQueryOperator(
        task_id="count",
        conn_id="parcels",
        sql="SELECT count(*) FROM lab_parcels WHERE city = :city",
        parameters={"city": "{{ params.city }}"},
    )
