from datetime import UTC, datetime
from types import SimpleNamespace

from airflow.dag_processing.dagbag import DagBag


def endpoint(folder, logical_date):
    task = DagBag(dag_folder=str(folder), safe_mode=False).dags["morning"].get_task("forecast")
    run = SimpleNamespace(logical_date=logical_date, run_after=datetime(2026, 10, 1))
    task.render_template_fields({"dag_run": run})
    return task.endpoint


def test_dags(folder):
    assert DagBag(dag_folder=str(folder), safe_mode=False).import_errors == {}
    assert endpoint(folder, datetime(2026, 9, 24)) == "v1/forecasts/2026-09-24"
    assert endpoint(folder, None) == "v1/forecasts/2026-10-01"
