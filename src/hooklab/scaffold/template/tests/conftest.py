"""The tests run offline, in an Airflow of their own."""

import json
import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import vcr
import yaml

# Airflow reads its settings on import, so hide your own Airflow before any test module is loaded.
HOME = TemporaryDirectory(prefix="provider-tests-")
for variable in [name for name in os.environ if name.lstrip("_").startswith("AIRFLOW")]:
    del os.environ[variable]
os.environ["AIRFLOW_HOME"] = HOME.name
os.environ["AIRFLOW__CORE__LOAD_EXAMPLES"] = "false"  # or they would count among your DAGs
os.environ["no_proxy"] = "*"  # vcrpy would take a proxy for the API's host


@pytest.fixture
def replay(monkeypatch):
    """`replay("JOB")` sets the made-up connection of cassettes/JOB.yaml, and answers every request from that file."""
    with ExitStack() as stack:

        def start(job):
            path = Path(__file__).parent / "cassettes" / f"{job}.yaml"
            for conn_id, fields in yaml.safe_load(path.read_bytes())["connections"].items():
                monkeypatch.setenv(f"AIRFLOW_CONN_{conn_id.upper()}", json.dumps(fields))
            return stack.enter_context(vcr.use_cassette(str(path), record_mode="none"))

        yield start
