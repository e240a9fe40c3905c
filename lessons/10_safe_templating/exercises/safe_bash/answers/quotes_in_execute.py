import shlex

from airflow.providers.standard.operators.bash import BashOperator


class LabelOperator(BashOperator):
    def execute(self, context):
        self.bash_command = "echo " + shlex.quote("report-" + context["params"]["label"])
        return super().execute(context)


def label_task():
    return LabelOperator(task_id="label", bash_command="true")
