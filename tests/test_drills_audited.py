"""The audit judges every style of drill: a model answer passes, and each planted bug fails the right point."""

import json
import subprocess
import sys

import pytest

from drill_bugs import covering, planted, styles_of
from hooklab.drills import texts
from hooklab.drills.api import DrillApi
from hooklab.drills.drill import Drill
from hooklab.practice.serving import listen
from hooklab_audit.points import IDS

# A lost last page is not here: it is in the recording too, and the audit takes the recorded result for the right one.
POINT_OF = {
    "no timeout": "timeout",
    "a doubled write": "write-once",
    "a swallowed error": "gives-up",
    "an ignored rate limit": "retry-after",
    "a logged secret": "secrets",
}
JOB = """

def job():
    hook = DrillHook()
    records = list(hook.list_records())
    return records, hook.get_record({id!r}), hook.create_record({fields!r})
"""
NAMES = covering(1)
IN_CI = next(name for name in NAMES if Drill(name).is_graphql)


@pytest.fixture(
    params=[pytest.param(name, marks=pytest.mark.e2e if name == IN_CI else pytest.mark.soak) for name in NAMES]
)
def drill(request):
    return Drill(request.param)


def test_the_model_answer_passes_and_each_bug_fails_its_point(drill, user_environment, tmp_path):
    api, solution = DrillApi(drill), texts.solution(drill)
    job = JOB.format(id=api.records[0][drill.id_field], fields=api.made_up_fields(0))
    connection = json.dumps(api.connections_to(listen(api))["drill"])
    environment = user_environment | {"AIRFLOW_CONN_DRILL": connection, "no_proxy": "127.0.0.1"}

    def audited(source, *words):
        (tmp_path / "job.py").write_text(source + job)
        line = [sys.executable, "-B", "-m", "hooklab_audit", "job.py:job", "--cassette", "job.yaml", "--json", *words]
        done = subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.stdout, done.stderr
        return {point["id"]: point for point in json.loads(done.stdout)["points"]}

    has_key_in_url = "KeyInQuery" in styles_of(drill)
    points = audited(solution, "--record", *["--waive=secrets"] * has_key_in_url)
    assert [each["why"] for each in points.values() if each["result"] == "fails" or each["is_open"]] == []
    assert points["write-once"]["result"] == points["recovers"]["result"] == "holds"

    # No bug hides another, so one hook can have them all. Each point must name its own.
    for bug in POINT_OF:
        solution = planted(bug, solution)
    points = audited(solution)
    assert {point: points[point]["result"] for point in POINT_OF.values()} == dict.fromkeys(POINT_OF.values(), "fails")
    assert has_key_in_url or "reached a log" in points["secrets"]["why"]
    failed = {id for id in IDS if points[id]["result"] == "fails"}
    assert failed <= {*POINT_OF.values(), "whole-result"}  # a swallowed error also changes the result
