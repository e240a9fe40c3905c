"""What a learner is told, and what is left behind, when their code is stopped or is not in the expected form."""

import sqlite3
import sys
import threading
import time
from contextlib import closing, suppress

import pytest

from hooklab import catalog, cli
from hooklab.checking import judge
from hooklab.errors import CourseError

ASSETS = """
from airflow.sdk import Asset, asset, task

@asset(schedule=None)
def stations():
    return ["OSL"]

@asset(schedule=stations)
def readings(stations):
    return stations.name

@asset(schedule=None, dag_id="by_task")
@task
def decorated():
    return 2

@asset.multi(schedule=None, outlets=[Asset("north"), Asset("south")])
def regions():
    return 3
"""


@pytest.mark.parametrize("kind", [threading.Lock, threading.RLock, threading.Semaphore])
@pytest.mark.parametrize("line", ["with sys.shared.lock: pass", "sys.shared.lock.acquire()"])
def test_a_lock_that_another_thread_holds_is_named(sandbox, monkeypatch, kind, line):
    holder = threading.Thread(target=(lock := kind()).acquire)
    holder.lock = lock
    holder.start()
    holder.join()
    monkeypatch.setattr(sys, "shared", holder, raising=False)
    monkeypatch.setattr(judge, "SECONDS", 2)
    stopped = judge.judge_source(catalog.exercise("first-call"), f"import sys\ndef city_of(id):\n    {line}")
    assert "waiting for the lock `sys.shared.lock`" in stopped.message and stopped.line == f"line 3: {line}"


def test_a_loop_that_takes_a_free_lock_is_a_loop(sandbox, monkeypatch):
    monkeypatch.setattr(judge, "WORK_SECONDS", 1)
    source = "import threading\ndef city_of(id, lock=threading.RLock()):\n    while lock.acquire(): pass"
    assert "Look for a loop" in judge.judge_source(catalog.exercise("first-call"), source).message


def test_an_asset_function_runs_as_its_dag(lab):
    exec(compile(ASSETS, "assets.py", "exec"), made := {"__name__": "assets"})
    for name, dag_id, value in [
        ("stations", "stations", ["OSL"]),
        ("readings", "readings", "stations"),
        *[("decorated", "by_task", 2)] * 2,
        ("regions", "regions", 3),
    ]:
        run = lab.run(made[name])
        assert (run.state, run.data.dag_id, run.xcom(name)) == ("success", dag_id, value), run


def test_hooklab_airflow_says_when_its_folder_is_new(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("hooklab.real_airflow.run", lambda *_: None)
    for is_new in (True, False):
        assert cli.main(["airflow", str(tmp_path / "corse")]) == 0
        assert ("corse did not exist, so it is a new folder" in capsys.readouterr().out) == is_new


@pytest.mark.parametrize(
    "body",
    [
        "with DAG('mine'):\n        return make()",
        "with DAG('mine'):\n        make()",
        "return make(dag=DAG('mine'))",
        "return dag(lambda: make(), dag_id='mine')()",
    ],
)
def test_an_answer_with_its_own_dag_is_told_that_the_check_supplies_one(sandbox, body):
    exercise = catalog.exercise("safe-bash")
    source = f"""
from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, dag
def make(dag=None):
    return BashOperator(task_id="label", bash_command="true", dag=dag)
def {exercise.name}():
    {body}
"""
    assert "a DAG of its own, `mine`. Here the check supplies the DAG" in judge.judge_source(exercise, source).message


def fail(operator, database):
    raise ValueError("no rows")


def fail_with_a_cause(operator, database):
    try:
        fail(operator, database)
    except ValueError as error:
        raise ExceptionGroup("all failed", [error]) from None


def fail_with_it_on_the_operator(operator, database):
    operator.database = database
    raise ValueError("no rows")


def never_end(operator, database):
    operator.database = database
    while True:
        with suppress(BaseException):
            time.sleep(0.05)


def misspell(operator, database):
    database.comit()


def forget_to_commit(operator, database):
    pass


@pytest.mark.parametrize(
    "ending", [fail, fail_with_a_cause, fail_with_it_on_the_operator, never_end, misspell, forget_to_commit]
)
def test_a_write_that_a_try_left_open_ends_with_it(lab, tmp_path, ending):
    from airflow.sdk import DAG, BaseOperator

    path, opened = tmp_path / "parcels.db", []

    class Write(BaseOperator):
        def execute(self, context):
            database = sqlite3.connect(path, timeout=0)
            database.execute("BEGIN IMMEDIATE")
            opened.append(context["ti"].try_number)
            ending(self, database)

    with DAG("writes") as dag:
        Write(task_id="write", retries=1)
    try:
        kept = lab.run(dag, limit=4 if ending is never_end else 60)
    except CourseError as error:
        kept = error  # as a notebook keeps it
    assert opened == ([1] if ending in (never_end, forget_to_commit) else [1, 2]), kept
    with closing(sqlite3.connect(path, timeout=0)) as later:
        later.execute("BEGIN IMMEDIATE")


@pytest.mark.xdist_group("stop button")
class TestTheStopButton:
    @pytest.mark.parametrize(
        "what, call, forks",
        [
            ("check", "lab.check('first-call', wait)", sys.platform == "linux"),
            ("check", "lab.check('first-call', wait)", False),
            ("run", "lab.run(waits)", False),
        ],
    )
    def test_it_gives_one_line_with_the_learners_own(self, kernel, what, call, forks):
        cell = f"""import hooklab, os, select, signal
def wait(*_):
    os.kill(kernel_id, signal.SIGINT); select.select([], [], [])
lab, kernel_id = hooklab.lesson("start-here"), os.getpid()
from airflow.sdk import DAG, task
from hooklab_harness import forking
forking.AVAILABLE = {forks}
get_ipython()._showtraceback = lambda kind, error, lines: print(kind.__name__, lines)
with DAG("waits") as waits:
    task(wait)()
"""
        kernel.run(cell)
        line = "line 3: os.kill(kernel_id, signal.SIGINT); select.select([], [], [])"
        assert kernel.run(call) == f"KeyboardInterrupt ['You stopped the {what}. Your code was at {line}']"
