from airflow.providers.standard.operators.bash import BashOperator


def notice_task():
    return BashOperator(
        task_id="notice",
        bash_command='echo "Parcel for $NAME"',
        env={"NAME": "{{ params.name }}"},
        append_env=True,
    )
