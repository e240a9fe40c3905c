from datetime import date

from airflow.providers.sqlite.hooks.sqlite import SqliteHook
from airflow.sdk import DAG, task


def report_dag():
    @task
    def report(params):
        column = {"city": "city", "status": "status"}[params["column"]]
        day, limit = params["day"], params["limit"]
        if date.fromisoformat(day).isoformat() != day or limit not in range(1, 11):
            raise ValueError("Bad params")
        sql = f"SELECT {column} FROM lab_parcels WHERE business_date = ? GROUP BY 1 ORDER BY 1"
        return [list(row) for row in SqliteHook("parcels").get_records(sql, [day])[:limit]]

    with DAG("mine", params={"column": "city", "day": "2026-10-01", "limit": 3}) as dag:
        report()
    return dag
