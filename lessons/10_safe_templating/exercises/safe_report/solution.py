from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
from airflow.sdk import DAG, Param


def report_dag():
    params = {
        "column": Param("city", type="string", enum=["city", "status"]),
        "day": Param("2026-10-01", type="string", format="date"),
        "limit": Param(3, type="integer", minimum=1, maximum=10),
    }
    with DAG("report", params=params) as dag:
        SQLExecuteQueryOperator(
            task_id="report",
            conn_id="parcels",
            sql=(
                "SELECT DISTINCT {{ params.column }} FROM lab_parcels"
                " WHERE business_date = :day ORDER BY 1 LIMIT CAST(:limit AS INTEGER)"
            ),
            parameters={"day": "{{ params.day }}", "limit": "{{ params.limit }}"},
        )
    return dag
