from airflow.providers.http.operators.http import HttpOperator


def reading_task(station, days_back):
    run_day = "(dag_run.logical_date or dag_run.run_after) | ds"
    day = f"{{{{ macros.ds_add({run_day}, -{days_back}) }}}}"
    return HttpOperator(
        task_id=f"reading_{station}_{days_back}",
        http_conn_id="weather",
        method="GET",
        endpoint="v1/readings",
        data={"station": station, "date": day},
        extra_options={"timeout": 10},
    )
