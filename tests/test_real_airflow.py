"""What `hooklab airflow` does round its components. tests/e2e/test_airflow.py starts those."""

import json
import os
import re
import socket
import subprocess
import sys
from itertools import count
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from hooklab import real_airflow
from hooklab.practice import APIS
from hooklab.sandbox.components import Components

WITHOUT_COMPONENTS = """
import json, sys, requests
from unittest.mock import patch
from hooklab import cli
from hooklab.sandbox.components import Components

def store(self, kind, entities):
    if kind == "connections":
        client.get(entities[0]["host"])  # a connection that is still open when the process ends

def check(self):
    own = {name: value for name, value in self._environment.items() if "_CONN_" in name or "_VAR_" in name}
    sys.exit(print(json.dumps(own)))

client = requests.Session()
client.trust_env = False
with patch.multiple(Components, start=lambda *_: None, dag_files=lambda _: [], store=store, check=check):
    sys.exit(cli.main(sys.argv[1:]))
"""
OWN = {"AIRFLOW_CONN_LEDGER": "http://me:s3cret@127.0.0.1:1", "AIRFLOW_VAR_REGION": "s3cret-north"}


@pytest.fixture
def start(user_environment, tmp_path):
    """Returns what the command said, and the connections and Variables in the components' environment."""

    def run(*words, **exported):
        line = [sys.executable, "-c", WITHOUT_COMPONENTS, "airflow", tmp_path, "--port", "0", *words]
        done = subprocess.run(line, env=user_environment | OWN | exported, capture_output=True, text=True, timeout=240)
        if done.returncode:
            return done.stdout + done.stderr, None
        said, _, passed = done.stdout.strip().rpartition("\n")
        return said, json.loads(passed)

    return run


def ports(said):
    return {name: int(port) for name, port in re.findall(r"(\w+) http://127\.0\.0\.1:(\d+)", said) if name in APIS}


def test_own_variables_are_named_and_left_out(start, tmp_path):
    said, passed = start()
    assert passed == {} and "secret" not in said and "s3cret" not in said
    assert "Ignored: AIRFLOW_CONN_HTTP_DEFAULT, AIRFLOW_CONN_LEDGER, AIRFLOW_VAR_REGION. To use one" in said
    assert "`--bring AIRFLOW_CONN_HTTP_DEFAULT`" in said and "Ignored: AIRFLOW_CONN_WEATHER, because" in said
    assert sorted(os.listdir(tmp_path / "dags")) == sorted(real_airflow.EXAMPLES) and "DAG files: none yet" in said


def test_only_those_asked_for_are_brought_in(start):
    said, passed = start("--bring", "AIRFLOW_CONN_LEDGER", "--bring", "AIRFLOW_VAR_REGION")
    assert passed == OWN and "s3cret" not in said
    assert "Brought in: AIRFLOW_CONN_LEDGER, AIRFLOW_VAR_REGION." in said
    assert "Ignored: AIRFLOW_CONN_HTTP_DEFAULT. " in said


@pytest.mark.parametrize(
    "name, cause",
    [
        *((f"AIRFLOW_CONN_{id}", "another id") for id in ("AMPLITUDE", "WEATHER_TOKEN", "BILLING", "notion")),
        *((f"AIRFLOW_VAR_{key}", "another id") for key in ("TRACKING_PLAN_ID", "INVOICE_FOLDER")),
        *((name, "only the name") for name in ("AIRFLOW_HOME", "AIRFLOW_CONN_UNSET", "AIRFLOW_CONN_X=s3cret")),
    ],
)
def test_anything_else_is_refused_before_a_file_is_made(start, name, cause, tmp_path):
    said, passed = start("--bring", name, **({name: "s3cret"} if cause == "another id" else {}))
    assert passed is None and cause in said and "s3cret" not in said
    assert os.listdir(tmp_path) == []


def test_the_practice_apis_keep_their_ports(start, tmp_path):
    (tmp_path / ".airflow").mkdir()  # with ports below those that the system hands to other tests
    (tmp_path / ".airflow" / real_airflow.PORTS).write_text(json.dumps(dict(zip(APIS, count(21001), strict=False))))
    first = ports(start()[0])
    assert list(first) == list(APIS)
    with socket.create_server(("127.0.0.1", first["notion"])):
        said, _ = start()
    moved = ports(said)["notion"]
    assert f"Port {first['notion']} is taken, so the notion API is on {moved} this time." in said
    assert ports(said) == first | {"notion": moved} and said.count("is taken") == 1
    assert ports(start()[0]) == first


def test_fresh_invoices_are_not_loaded_into_an_old_warehouse(start, tmp_path):
    (tmp_path / "warehouse").mkdir()
    assert "invoice_load writes to warehouse-2/" in start()[0]


@pytest.mark.parametrize("text", ["{", "[]", '{"weather": "x", "notion": 70000}'])
def test_a_damaged_record_of_ports_is_replaced(start, text, tmp_path):
    record = tmp_path / ".airflow" / real_airflow.PORTS
    record.parent.mkdir()
    record.write_text(text)
    assert ports(start()[0]) == json.loads(record.read_text())


def test_a_checkpoint_is_no_dag_file_whatever_the_learners_airflowignore_says(tmp_path):
    dags, rules = tmp_path / "dags", "draft.py\n!.ipynb_checkpoints/\n"
    copies = [".ipynb_checkpoints/a-checkpoint.py", "team/.ipynb_checkpoints/b-checkpoint.py"]
    for name in ("a.py", "team/b.py", "draft.py", *copies):
        (dags / name).parent.mkdir(parents=True, exist_ok=True)
        (dags / name).write_text("from airflow.sdk import DAG")
    (dags / "helper.py").write_text("x = 1")
    (dags / ".airflowignore").write_text(rules)
    assert Components(tmp_path, dags, 0, {}).dag_files() == ["a.py", "team/b.py"]
    assert (dags / ".airflowignore").read_text() == rules


def test_the_executor_holds_a_task_until_its_last_turn_ends(sandbox):
    from airflow.executors.local_executor import LocalExecutor
    from airflow.utils.state import TaskInstanceState as State

    from hooklab.sandbox.internals.executor import CountingExecutor

    def held_after_each_exit(kind):
        task, executor, held = SimpleNamespace(id=1, key="report", state=State.RUNNING), kind(), []
        executor.is_mp_using_fork = False
        executor.start()
        executor.activity_queue, executor._check_workers = Mock(), Mock()
        for _ in range(2):
            executor.queued_tasks[task.key] = task
            executor._process_workloads([task])
        for state in (State.SUCCESS, State.FAILED):
            executor.change_state(task.key, state)
            held.append(executor.has_task(task))
        task.state = State.SCHEDULED
        return [*held, executor.has_task(task)]

    assert held_after_each_exit(CountingExecutor) == [True, False, True]
    assert held_after_each_exit(LocalExecutor) == [False] * 3, "Airflow has changed: is CountingExecutor still needed?"
