from airflow.providers.standard.operators.bash import BashOperator


def report_task():
    first = "{{ data_interval_start | ds }}"
    last = "{{ macros.ds_add(data_interval_end | ds, -1) }}"
    command = "echo report-" + first + "-to-" + last
    return BashOperator(task_id="name", bash_command=command)
