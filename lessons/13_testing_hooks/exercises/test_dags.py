from unittest.mock import patch

from hooklab.checking import Exercise, Right, Wrong

from ._tests import REWRITTEN, expect_catches, failure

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
    "not a template field": ('("endpoint",)', "()"),
    "wrong path": ("v1/forecasts/", "v1/forecast/"),
    "f-string": (f'"v1/forecasts/{DAY}"', f'f"v1/forecasts/{DAY}"'),
    "today": (f'{DAY}"', '" + str(datetime.date.today())'),
    "no fallback": (DAY, "{{ dag_run.logical_date | ds }}"),
    "ds": (DAY, "{{ ds }}"),
    "only the fallback": (DAY, "{{ dag_run.run_after | ds }}"),
}
FAULTS = {
    "import error": "has another file which does not import. A `DagBag` does not raise: look at its `import_errors`.",
    "no DAG": "has no DAG called `morning`. Ask for it by name.",
    "not a template field": "leaves `endpoint` out of `template_fields`. Render the task's fields, as Airflow would.",
    "wrong path": "has the right day after `v1/forecast/`, with no `s`. Compare the whole rendered endpoint.",
    "f-string": "lets an f-string eat the template's braces. Compare the whole rendered endpoint.",
    "today": "fixes the day at parse time. Compare the whole rendered endpoint.",
    "no fallback": "gives `v1/forecasts/None` for a run with no logical date. Render such a run too, on a fresh task.",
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


def advice(error):
    if isinstance(error, AssertionError):
        return "Render the task before you compare, and load it afresh for each case: a template renders only once."
    return ""


def check(t, test_dags):
    from airflow.dag_processing.dagbag import DagBag
    from airflow.sdk import DAG

    def run(variant):
        t.fresh()
        (folder := t.folder / t.word()).mkdir()
        for name, text in files(variant).items():
            (folder / name).write_text(text)
        return failure(test_dags, folder)

    def refuse(*args, **kwargs):
        t.fail("only renders", "Your test called `dag.test()`, which cannot run this folder. Render the task instead.")

    def get_dag(bag, dag_id, **options):  # the real one asks a database, which may not exist yet
        return bag.dags.get(dag_id)

    with patch.object(DAG, "test", refuse), patch.object(DagBag, "get_dag", get_dag):
        differs = "has other files, another operator, and a template that is spelt differently"
        expect_catches(t, run, FAULTS, thing="folder", differs=differs, advice=advice)


IMPORTS = "assert DagBag(folder).import_errors == {}"
RENDER = 'task.render_template_fields({"dag_run": run})'
DATED = 'assert endpoint(folder, datetime(2026, 9, 24, tzinfo=UTC)) == "v1/forecasts/2026-09-24"'
UNDATED = 'assert endpoint(folder, None) == "v1/forecasts/2026-10-01"'

exercise = Exercise(
    id="test-dags",
    title="A test for a folder of DAGs",
    name="test_dags",
    text="""
        Write `test_dags(folder)`. The check passes it the path of a folder of DAG files. In a right folder:

        - Every file imports.
        - There is a DAG `morning`, with a task `forecast`.
        - Once Airflow has rendered that task, its `endpoint` is `v1/forecasts/` and a day, such as `2026-09-24`. It is
          the day of the run's logical date or, when that is `None`, of the run's `run_after`.

        Your test must pass on any right folder, and fail on each of nine broken ones. Render the task, and do not run
        the DAG: this is not Airflow's DAGs folder.

        A right template needs only `dag_run` from the context. `SimpleNamespace(logical_date=..., run_after=...)` makes
        an object with those two attributes, which can stand in for the run. Give it datetimes, and not text.
    """,
    starter="""
        from datetime import UTC, datetime
        from types import SimpleNamespace

        from airflow.dag_processing.dagbag import DagBag


        def test_dags(folder):
            raise NotImplementedError
    """,
    hints=(
        "You need two runs: one with a logical date, and one with none. Choose their dates so that the result shows "
        "which one the template read. What did a second rendering do in the lesson?",
        "Write a helper that loads a new `DagBag`, gets the task, calls `render_template_fields` with "
        '`{"dag_run": ...}`, and returns `task.endpoint`. Call it twice, and assert on `import_errors` as well.',
    ),
    solution="""
        from datetime import UTC, datetime
        from types import SimpleNamespace

        from airflow.dag_processing.dagbag import DagBag


        def endpoint(folder, logical_date):
            task = DagBag(folder).dags["morning"].get_task("forecast")
            run = SimpleNamespace(logical_date=logical_date, run_after=datetime(2026, 10, 1, tzinfo=UTC))
            task.render_template_fields({"dag_run": run})
            return task.endpoint


        def test_dags(folder):
            assert DagBag(folder).import_errors == {}
            assert endpoint(folder, datetime(2026, 9, 24, tzinfo=UTC)) == "v1/forecasts/2026-09-24"
            assert endpoint(folder, None) == "v1/forecasts/2026-10-01"
    """,
    why="""
        The two dates differ, so the result shows which one was read. Each case loads a new task, because rendering
        overwrites the template. And `render_template_fields` renders only what the operator lists, as a run does, so it
        catches a field that was never a template. None of this needs a database or a connection.
    """,
    check=check,
    right=[
        Right(change={'.dags["morning"]': '.get_dag("morning")'}),
        Right(change={"DagBag(folder)": "DagBag(dag_folder=str(folder), safe_mode=False)", ", tzinfo=UTC": ""}),
        Right(
            code="""
            import copy, pendulum
            from unittest.mock import Mock
            from airflow.dag_processing.dagbag import DagBag

            def test_dags(folder):
                bag = DagBag(folder)
                assert not bag.import_errors and "morning" in bag.dag_ids
                early, late = pendulum.datetime(2020, 1, 2), pendulum.datetime(2020, 3, 4)
                for date, extra in ((early, {"ds": "2020-01-02"}), (None, {})):
                    task = copy.copy(bag.dags["morning"].task_dict["forecast"])
                    task.render_template_fields({"dag_run": Mock(logical_date=date, run_after=late), **extra})
                    assert task.endpoint == f"v1/forecasts/{(date or late).date()}"
            """
        ),
    ],
    wrong=[
        Wrong("does not import", change={IMPORTS: "DagBag(folder)"}),
        Wrong("second right folder", change={IMPORTS: IMPORTS + "; assert DagBag(folder).size() == 2"}),
        Wrong("Render the task instead", change={RENDER: "task.dag.test()"}),
        Wrong("should pass on a right folder", change={RENDER: "pass"}),
        Wrong(
            "out of `template_fields`",
            change={RENDER: 'task.endpoint = task.render_template(task.endpoint, {"dag_run": run})'},
        ),
        Wrong(
            "with no `s`",
            change={
                ' == "v1/forecasts/2026-09-24"': '.endswith("2026-09-24")',
                ' == "v1/forecasts/2026-10-01"': '.endswith("2026-10-01")',
            },
        ),
        Wrong("no logical date. Render", change={UNDATED: "pass"}),
        Wrong("always uses `run_after`", change={DATED: "pass"}),
        Wrong("always uses `run_after`", change={"2026, 9, 24": "2026, 10, 1", "2026-09-24": "2026-10-01"}),
        Wrong(
            "has no `ds`",
            change={'{"dag_run": run}': '{"dag_run": run, "ds": str((logical_date or run.run_after).date())}'},
        ),
    ],
)
