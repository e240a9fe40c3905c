"""tests/parity_dags, under `hooklab airflow` and through `lab.run`: they agree, or the run says why not."""

import re
import shutil
from pathlib import Path

import pytest

from servers import SIGN_IN, eventually, signed_in

FILES = Path(__file__).parents[1] / "parity_dags"
DATE = "2026-10-01T00:00:00Z"
ALIKE = ["overdue", "timeouts", "succeeds", "fails", "mapping", "teardown", "fail_fast", "producer"]
DEADLINE = "unscheduled: the deadline passed"


def effects(folder):
    return sorted((folder / "effects.txt").read_text().splitlines())


def complaint(line):
    """The error or warning in a line of a worker's log, as `lab.run` words it."""
    if line.get("error_detail"):
        return "{exc_type}: {exc_value}".format(**line["error_detail"][0])
    if line["event"] == "Task exited":
        return f"SystemExit: {line['exit_code']}"
    if line.get("logger") == "py.warnings":
        return f"{line['category']}: {line['event']}"
    return line["event"] if line.get("logger") == "task.stderr" else None


def comparable(errors):
    return sorted(re.sub(r"(PID:|duration of) \S+", r"\1", error) for error in errors)


def outcome(run):
    """A run of `lab.run`, in the shape of `RealAirflow.outcome`."""
    tasks = {}
    for key, task in run.data.tasks.items():
        said = [line.partition(" - ")[2] for line in task.log if line.startswith(("ERROR", "WARNING"))]
        errors = [re.sub(r"^Failed to run task callback .* \((.*)\)$", r"\1", text) for text in said]
        tasks[key] = {"state": task.state, "tries": task.tries, "xcoms": task.xcoms, "errors": comparable(errors)}
    return run.state, tasks


class RealAirflow:
    def __init__(self, url, user, password):
        self.url, self.client = f"{url}/api/v2/dags", signed_in(url, user, password)

    def get(self, path, **query):
        response = self.client.get(f"{self.url}/{path}", params=query, headers={"Accept": "application/json"})
        response.raise_for_status()
        return response.json()

    def unpause(self, dag_id):
        assert eventually(lambda: self.client.patch(f"{self.url}/{dag_id}", json={"is_paused": False}).ok), dag_id

    def trigger(self, dag_id):
        self.client.post(f"{self.url}/{dag_id}/dagRuns", json={"logical_date": DATE}).raise_for_status()

    def has_ended(self, dag_id):
        return any(run["end_date"] for run in self.get(f"{dag_id}/dagRuns")["dag_runs"])

    def outcome(self, dag_id):
        [run] = self.get(f"{dag_id}/dagRuns")["dag_runs"]
        path = f"{dag_id}/dagRuns/{run['dag_run_id']}/taskInstances"
        tasks = {}
        for ti in self.get(path)["task_instances"]:
            task, index = f"{path}/{ti['task_id']}", ti["map_index"]
            keys = [entry["key"] for entry in self.get(f"{task}/xcomEntries", map_index=index)["xcom_entries"]]
            tries = range(1, ti["try_number"] + 1)
            log = [line for n in tries for line in self.get(f"{task}/logs/{n}", map_index=index)["content"]]
            tasks[ti["task_id"] + ("" if index < 0 else f"[{index}]")] = {
                "state": ti["state"],
                "tries": ti["try_number"],
                "xcoms": {key: self.get(f"{task}/xcomEntries/{key}", map_index=index)["value"] for key in keys},
                "errors": comparable(filter(None, map(complaint, log))),
            }
        return run["state"], tasks


@pytest.fixture
def dags(lab, tmp_path, monkeypatch):
    """The DAGs by id, read from a copy of their files, in tmp_path / "lab"."""
    from airflow.dag_processing.dagbag import DagBag

    monkeypatch.syspath_prepend(shutil.copytree(FILES, tmp_path / "lab"))
    bag = DagBag(tmp_path / "lab")
    assert bag.import_errors == {} and set(bag.dags) == {*ALIKE, "consumer", "unscheduled"}
    return bag.dags


def test_lab_run_agrees_with_a_scheduler_or_says_why_not(lab, dags, serving, user_environment, tmp_path):
    folder = shutil.copytree(FILES, tmp_path / "course" / "dags")
    user_environment["PYTHONPATH"] += f":{folder}"  # a deadline's callback is imported by name
    with serving("airflow", folder.parent, until=SIGN_IN) as (_, ready):
        airflow = RealAirflow(*ready.groups())
        for dag_id in dags:
            airflow.unpause(dag_id)
        airflow.trigger("overdue")  # alone, so that its task is waiting when its time is up
        eventually(lambda: airflow.has_ended("overdue"))
        for dag_id in [*ALIKE[1:], "unscheduled"]:
            airflow.trigger(dag_id)
        runs = {dag_id: lab.run(dag, limit=300) for dag_id, dag in dags.items()}
        expected = sorted([*effects(tmp_path / "lab"), DEADLINE])
        eventually(lambda: all(map(airflow.has_ended, [*ALIKE, "consumer"])))
        eventually(lambda: len(effects(folder)) >= len(expected))  # a DAG's callbacks come after its run's end
        real = {dag_id: airflow.outcome(dag_id) for dag_id in dags}

    for dag_id in ALIKE:
        assert outcome(runs[dag_id]) == real[dag_id], dag_id
    assert effects(folder) == expected
    assert {"fails: load broke", "fails: try 2: division by zero", "overdue: ended for timed_out"} <= set(expected)
    assert "OSError: the pager is off" in repr(runs["fails"])

    assert real["consumer"][1]["causes"]["xcoms"] == {"return_value": 1} and runs["consumer"].xcom("causes") == 0
    assert "Started no DAG that is scheduled on the outlets of write" in repr(runs["producer"])
    assert "No asset started this run" in repr(runs["consumer"])
    assert real["unscheduled"][1]["pooled"]["state"] == "scheduled" and runs["unscheduled"].state == "success"
    assert "Ignored the pool of pooled" in repr(runs["unscheduled"])
    assert "deadline was not watched" in repr(runs["unscheduled"])
