import copy
from unittest.mock import Mock

import pendulum
from airflow.dag_processing.dagbag import DagBag


def test_dags(folder):
    bag = DagBag(folder)
    assert not bag.import_errors and "morning" in bag.dag_ids
    early, late = pendulum.datetime(2020, 1, 2), pendulum.datetime(2020, 3, 4)
    for date, extra in ((early, {"ds": "2020-01-02"}), (None, {})):
        task = copy.copy(bag.dags["morning"].task_dict["forecast"])
        task.render_template_fields({"dag_run": Mock(logical_date=date, run_after=late), **extra})
        assert task.endpoint == f"v1/forecasts/{(date or late).date()}"
