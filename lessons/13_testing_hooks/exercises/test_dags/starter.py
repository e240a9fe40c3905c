from datetime import UTC, datetime
from types import SimpleNamespace

from airflow.dag_processing.dagbag import DagBag


def test_dags(folder):
    raise NotImplementedError
