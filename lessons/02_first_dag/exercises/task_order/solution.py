from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG


def loading_dag():
    with DAG("loading") as dag:
        load = BashOperator(task_id="load", bash_command="echo Load the van")
        drive = BashOperator(task_id="drive", bash_command="echo Drive off")
        load >> drive
    return dag
