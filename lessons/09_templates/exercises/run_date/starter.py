from datetime import date

from airflow.providers.standard.operators.bash import BashOperator


def file_name_task():
    command = f"echo frost-{date.today():%Y%m%d}.csv"  # %Y%m%d writes 20260924
    return BashOperator(task_id="file_name", bash_command=command)
