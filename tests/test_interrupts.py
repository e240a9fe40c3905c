"""An interrupt at any moment leaves a kernel that works."""

import os
import random
import time

import psutil
import pytest

import kernels
from hooklab import catalog

INTERRUPTS = int(os.environ.get("INTERRUPTS", 8))
START = (
    "import hooklab\nlab = hooklab.lesson('start-here')\nfrom airflow.providers.http.operators.http import HttpOperator"
)
RUN = """
from datetime import timedelta
from airflow.providers.http.operators.http import HttpOperator
from airflow.providers.standard.operators.bash import BashOperator
from airflow.providers.standard.sensors.time_delta import WaitSensor
from airflow.sdk import DAG, task
with DAG("mixed") as dag:
    asked = HttpOperator(task_id="ask", http_conn_id="weather", method="GET", endpoint="v1/me")
    counted = task(lambda text: len(text), task_id="count")(asked.output)
    paused = WaitSensor(task_id="pause", time_to_wait=timedelta(0), deferrable=True)
    counted >> BashOperator(task_id="echo", bash_command="echo done") >> paused
lab.run(dag).state
"""


def check(id):
    return f"{catalog.exercise(id).solution}\nlab.check({id!r}, {catalog.exercise(id).name})"


def seconds(kernel, cell):
    start = time.monotonic()
    kernel.run(cell)
    return time.monotonic() - start


@pytest.mark.soak
def test_interrupts_at_random_moments(user_environment, tmp_path):
    """Each kernel is interrupted in its start-up, its first run, and then in later runs and checks."""
    dice, landed = random.Random(int(os.environ.get("SEED", "0").split(",")[0])), 0
    checks = [check("first-call"), check("quiet-parse")]
    with kernels.started(tmp_path, user_environment) as kernel:
        start, first_run, *repeats = [(cell, seconds(kernel, cell)) for cell in (START, RUN, RUN, *checks)]
    for first in range(0, INTERRUPTS, 8):
        with kernels.started(tmp_path, user_environment) as kernel:
            for cell, usual_seconds in [start, first_run, *dice.choices(repeats, [2, 1, 1], k=6)][: INTERRUPTS - first]:
                moment = dice.uniform(0.01, usual_seconds)
                landed += "KeyboardInterrupt" in kernel.run(cell, interrupt_after=moment)
                time.sleep(0.1)  # an interrupt that came too late must not meet the next cell
                seen = f"after an interrupt at {moment:.3f} s in {cell}"
                again, wanted = (START, "") if cell is START else (RUN, "'success'")
                assert (shown := kernel.run(again)) == wanted, f"{shown} {seen}"
                assert (shown := kernel.run(checks[cell is not START])).startswith("✓ Passed."), f"{shown} {seen}"
    print(f"{landed} of {INTERRUPTS} interrupts stopped a cell")
    assert landed >= INTERRUPTS // 4


@pytest.mark.xdist_group("interrupted")
class TestOneKernel:
    @pytest.fixture(autouse=True)
    def started(self, kernel):
        assert kernel.run(START) == "" and kernel.run(RUN) == "'success'"

    def test_an_interrupt_inside_a_transaction_waits(self, kernel):
        press = """if True:
            import signal
            from airflow import settings
            from sqlalchemy import event
            event.listen(settings.get_engine(), "commit", lambda _: signal.raise_signal(signal.SIGINT), once=True)
        """
        kernel.run(f"exec(compile({press!r}, '<library>', 'exec'), {{}})")
        assert kernel.run(RUN).startswith("KeyboardInterrupt")
        assert kernel.run(RUN) == "'success'"

    @pytest.mark.parametrize("limit, interrupt_after", [(4, None), (60, 4)])
    @pytest.mark.parametrize("shape", ["sleep 600 & echo $! > {0}; wait", "sleep 600 & echo $! > {0}"])
    def test_a_stopped_command_is_ended(self, kernel, tmp_path, limit, interrupt_after, shape):
        command = shape.format(tmp_path / "pid")
        cell = f"with DAG('slow') as slow:\n    BashOperator(task_id='a', bash_command={command!r})\n"
        shown = kernel.run(f"{cell}lab.run(slow, limit={limit})", interrupt_after)
        assert ("KeyboardInterrupt" if interrupt_after else "so it was stopped") in shown
        pid = int((tmp_path / "pid").read_text())
        time.sleep(0.2)
        assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie"

    @pytest.mark.parametrize("call", ["lab.run(stubborn)", "lab.check('first-call', retry)"])
    def test_a_bare_except_cannot_swallow_an_interrupt(self, kernel, call):
        cell = """if True:
            import select
            def retry(*_):
                while True:
                    try:
                        with memoryview(b""):
                            select.select([], [], [], 0.2)
                    except:
                        continue
            with DAG("stubborn") as stubborn:
                task(retry)()
        """
        kernel.run(cell)
        assert kernel.run(call, interrupt_after=1, limit=25).startswith("KeyboardInterrupt")
        assert kernel.run(RUN) == "'success'"
