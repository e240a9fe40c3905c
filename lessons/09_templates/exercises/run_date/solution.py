from airflow.providers.standard.operators.bash import BashOperator


def file_name_task():
    command = "echo frost-{{ ds_nodash }}.csv"
    return BashOperator(task_id="file_name", bash_command=command)
