from airflow.sdk import DAG

with DAG("reading", params={"station": "OSL"}) as dag:
    ReadingOperator(task_id="read", station="{{ params.station }}", day="{{ ds }}")

print(lab.run(dag).log("read"))
