from airflow.providers.standard.operators.bash import BashOperator


class LabelOperator(BashOperator):
    def execute(self, context):
        return "report-" + context["params"]["label"]


def label_task():
    return LabelOperator(task_id="label", bash_command="true")
