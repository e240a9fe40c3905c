"""What a learner waits for, in real kernels, against Airflow by itself."""

import subprocess
import sys
import tempfile
import time
from ast import literal_eval
from pathlib import Path
from statistics import median

from nbformat import v4

from hooklab.authoring.build import execute
from hooklab.sandbox.environment import environment

ROUNDS = 3
IMPORTS = "from airflow.sdk import DAG, task\nfrom airflow.providers.http.hooks.http import HttpHook\n"
FIRST_CELL = "import hooklab\nlab = hooklab.lesson('first-hook')\n" + IMPORTS
DAG = """
from airflow.sdk import DAG, task
with DAG("three") as dag:
    step = task(lambda n: n + 1, task_id="step")
    step(step(step(0)))
"""
RUN = "assert lab.run(dag).xcom('step__2') == 3"
CHECKS = """
from hooklab import catalog
from hooklab.checking.judge import judge_source
times = []
for exercise in [catalog.exercise(id) for lesson in catalog.lessons() for id in lesson.exercise_ids]:
    start = time.perf_counter()
    assert judge_source(exercise, exercise.solution).status == "passed", exercise.id
    times.append(time.perf_counter() - start)
times
"""

DRILLS = """
def seconds(name):
    exercise, start = catalog.exercise(name), time.perf_counter()
    assert judge_source(exercise, exercise.solution).status == "passed", name
    return time.perf_counter() - start
max(seconds(f"core-{number}") for number in range(10))
"""
PAGING = """
from hooklab_provider.hooks.notion import NotionHook
def read(more):
    lab.notion.add_rows(more)
    rows = lambda: sum(1 for _ in NotionHook("notion").iter_rows(lab.notion.data_source_id))
    return min(timeit.repeat(rows, number=1, repeat=5))
read(888), read(8100)
"""


def timed(code):
    """A cell that gives its own seconds and the kernel's memory afterwards."""
    memory = "psutil.Process().memory_info().rss / 1e6"
    return f"import time, psutil\nstart = time.perf_counter()\n{code}\ntime.perf_counter() - start, {memory}"


def kernel(*cells, env=None):
    notebook = execute(v4.new_notebook(cells=[v4.new_code_cell(cell) for cell in cells]), env=env)
    return [literal_eval(cell.outputs[-1].data["text/plain"]) for cell in notebook.cells if cell.outputs]


def airflow(*words, env):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "airflow", *words], env=env, check=True, capture_output=True)
    return time.perf_counter() - start


def measure():
    with tempfile.TemporaryDirectory() as home:
        plain = environment(Path(home))
        Path(home, "dags").mkdir()
        Path(home, "dags", "three.py").write_text(DAG)
        airflow("db", "migrate", env=plain)
        rounds = []
        for _ in range(ROUNDS):
            [bare] = kernel(timed(IMPORTS), env=plain)
            first_cell, first_run, *later = kernel(timed(FIRST_CELL), DAG, *[timed(RUN)] * 6)
            again = median(seconds for seconds, _ in later)
            rounds.append((*bare, *first_cell, first_run[0], again, airflow("dags", "test", "three", env=plain)))
    bare, bare_memory, first_cell, memory, first_run, again, command = map(median, zip(*rounds, strict=True))
    yield "First cell and its imports / the bare imports", first_cell, bare, "s", 1.2
    yield "The same, in memory", memory, bare_memory, "MB", 1.3
    yield "A three-task DAG, run again / airflow dags test", again, command, "s", 1 / 30
    yield "A kernel's first DAG run / airflow dags test", first_run, command, "s", 0.5
    times, drill, (small, large) = kernel("import time, timeit\n" + FIRST_CELL, CHECKS, DRILLS, PAGING)
    yield "The slowest check of ten core drills / the bare imports", drill, bare, "s", 1
    yield "Pagination inside a lesson: 9,000 rows / 900", large, small, "s", 12
    yield f"The median of {len(times)} checks / the bare imports", median(times), bare, "s", 0.1
