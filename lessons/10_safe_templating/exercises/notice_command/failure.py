from airflow.sdk import DAG

with DAG("notice", params={"name": "O'Hara"}) as dag:
    notice_task()

print(lab.run(dag).log("notice").text)
