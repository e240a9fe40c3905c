from airflow.providers.standard.operators.bash import BashOperator


def label_task():
    return BashOperator(
        task_id="label",
        bash_command='echo "report-$LABEL"',
        env={"LABEL": "{{ params.label }}"},
        append_env=True,
    )
