from datetime import UTC, datetime
from types import SimpleNamespace

from airflow.dag_processing.dagbag import DagBag


def endpoint(folder, logical_date):
    task = DagBag(folder).dags["morning"].get_task("forecast")
    run_after = datetime(2026, 10, 1, tzinfo=UTC)
    run = SimpleNamespace(logical_date=logical_date, run_after=run_after)
    task.render_template_fields({"dag_run": run})
    return task.endpoint


def test_dags(folder):
    assert DagBag(folder).import_errors == {}
    date = datetime(2026, 9, 24, tzinfo=UTC)
    assert endpoint(folder, date) == "v1/forecasts/2026-09-24"
    assert endpoint(folder, None) == "v1/forecasts/2026-10-01"
