from airflow.sdk import DAG

with DAG("reading") as dag:
    oslo_reading()

print(lab.run(dag).log("oslo_reading"))
