from unittest.mock import patch

from airflow.dag_processing.dagbag import DagBag
from airflow.sdk import DAG, BaseOperator

from hooklab.checking.verdict import own_line

from .._tests import REWRITTEN, expect_catches, failure

NAME = "test_dags"

DAY = "{{ (dag_run.logical_date or dag_run.run_after) | ds }}"
MORNING = f"""
import datetime
from airflow.sdk import DAG, BaseOperator

class ForecastOperator(BaseOperator):
    template_fields = ("endpoint",)

    def __init__(self, *, endpoint, **kwargs):
        super().__init__(**kwargs)
        self.endpoint = endpoint

with DAG("morning", schedule="@daily"):
    ForecastOperator(task_id="forecast", endpoint="v1/forecasts/{DAY}")
"""
ANOTHER_WAY = """
from airflow.providers.http.operators.http import HttpOperator
from airflow.sdk import dag

DAY = "{{ (dag_run.logical_date if dag_run.logical_date else dag_run.run_after).strftime('%Y-%m-%d') }}"

@dag(schedule="@daily")
def morning():
    HttpOperator(task_id="forecast", method="GET", http_conn_id="weather", endpoint="v1/forecasts/" + DAY)

morning()
"""
EVENING = 'from airflow.sdk import DAG\n\nevening = DAG("evening")\n'
CHANGES = {
    "no DAG": ('DAG("morning"', 'DAG("mourning"'),
    "no task": ('task_id="forecast"', 'task_id="forecasts"'),
    "not a template field": ('("endpoint",)', "()"),
    "wrong path": ("v1/forecasts/", "v1/forecast/"),
    "f-string": (f'"v1/forecasts/{DAY}"', f'f"v1/forecasts/{DAY}"'),
    "today": (f'{DAY}"', '" + str(datetime.date.today())'),
    "no fallback": (DAY, "{{ dag_run.logical_date | ds }}"),
    "wrong fallback": (DAY, "{{ dag_run.logical_date | ds if dag_run.logical_date else 'latest' }}"),
    "ds": (DAY, "{{ ds }}"),
    "only the fallback": (DAY, "{{ dag_run.run_after | ds }}"),
}
BUGS = {
    "import error": "has another file which does not import. A `DagBag` does not raise: look at its `import_errors`.",
    "no DAG": "has no DAG called `morning`. Ask for it by name.",
    "no task": "has no task called `forecast`. Ask for it by name.",
    "not a template field": "leaves `endpoint` out of `template_fields`. Render the task's fields, as Airflow would.",
    "wrong path": "has the right day after `v1/forecast/`, with no `s`. Compare the whole rendered endpoint.",
    "f-string": "loses the template's braces in an f-string. Compare the whole rendered endpoint.",
    "today": "chooses the day at parse time. Compare the whole rendered endpoint.",
    "no fallback": "gives `v1/forecasts/None` for a run with no logical date. Render such a run too, on a new task.",
    "wrong fallback": "gives `v1/forecasts/latest` for a run with no logical date. Expect the day of its `run_after`.",
    "ds": "uses `{{ ds }}`. A run with no logical date has no `ds`, so leave it out of that context.",
    "only the fallback": "always uses `run_after`. Give a run a logical date on a different day from its `run_after`.",
}


def files(variant):
    if variant == REWRITTEN:
        return {"forecasts.py": ANOTHER_WAY}
    return {
        "morning.py": MORNING.replace(*CHANGES[variant]) if variant in CHANGES else MORNING,
        "evening.py": EVENING + "from airflow.hooks.http_hook import HttpHook\n" * (variant == "import error"),
    }


def check(t, test_dags):
    rendered, render = [], BaseOperator.render_template_fields

    def noted(task, *args, **kwargs):
        rendered.append(task)
        return render(task, *args, **kwargs)

    def advice(error):
        if not isinstance(error, AssertionError):
            return ""
        if not rendered and "endpoint" in own_line(error):
            return "Call the task's `render_template_fields` before you compare."
        if any(task is rendered[-1] for task in rendered[:-1]):
            return "You rendered the same task twice. Rendering overwrites the template, so load the DAG again."
        return ""

    def run(variant):
        t.fresh()
        (folder := t.folder / t.word()).mkdir()
        for name, text in files(variant).items():
            (folder / name).write_text(text)
        return failure(test_dags, folder)

    def refuse(*args, **kwargs):
        t.fail(
            "renders without running",
            "Your test called `dag.test()`, which cannot run this folder. Render the task instead.",
        )

    def get_dag(bag, dag_id, **options):  # the real one asks a database, which may not exist yet
        return bag.dags.get(dag_id)

    with (
        patch.object(DAG, "test", refuse),
        patch.object(DagBag, "get_dag", get_dag),
        patch.object(BaseOperator, "render_template_fields", noted),
    ):
        differs = "has other files, another operator, and a template that is spelt differently"
        expect_catches(t, run, BUGS, thing="folder", differs=differs, advice=advice)
