"""A new project's load, run in processes of its own against the billing practice API.

As a script, this imports Airflow once, then forks a run for each line of JSON that it reads.
"""

import itertools
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import closing, contextmanager

COLUMNS = ("id", "customer", "amount_cents", "updated_at")


def rows_of(api):
    return [tuple(invoice[column] for column in COLUMNS) for invoice in api.live]


class Runs:
    def __init__(self, process):
        self.process = process

    def start(self, kill_at_line=None, kill_after=None, **arguments):
        """Start the example DAG's task, with these arguments changed. It can kill itself at a line or after seconds."""
        print(json.dumps([kill_at_line, kill_after, arguments]), file=self.process.stdin, flush=True)

    def wait(self):
        """The exit code of the earliest run that has not been waited for."""
        print("wait", file=self.process.stdin, flush=True)
        return int(self.process.stdout.readline())

    def run(self, **options):
        self.start(**options)
        return self.wait()


@contextmanager
def runs_of(project, api, respond, environment):
    """Serve `respond`, and give the `Runs` of the project `acme`."""
    from hooklab_harness.server import Server

    with closing(Server(respond)) as server:
        connection = {"host": f"http://127.0.0.1:{server.port}", "login": api.client_id, "password": api.client_secret}
        environment = environment | {
            "AIRFLOW_HOME": str(project / "home"),
            "AIRFLOW_CONN_ACME_DEFAULT": json.dumps({"conn_type": "http", **connection}),
            "no_proxy": "127.0.0.1",
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, __file__], cwd=project, env=environment, **pipes) as process:
            yield Runs(process)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def run(task, kill_at_line, kill_after, arguments):
    lines = itertools.count()

    def trace(frame, event, _):
        if frame.f_code.co_name not in ("execute", "begin", "commit", "delete", "_create", "_upsert"):
            return None
        if not frame.f_globals["__name__"].startswith("acme."):
            return None
        if next(lines) == kill_at_line:
            die()
        return trace

    for name, value in arguments.items():
        setattr(task, name, value)
    if kill_at_line is not None:
        sys.settrace(trace)
    if kill_after is not None:
        threading.Timer(kill_after, die).start()
    task.execute({})


def main():
    answers, started = os.fdopen(os.dup(1), "w"), []
    os.dup2(2, 1)  # Airflow logs to stdout
    sys.path.insert(0, os.getcwd())
    [task] = runpy.run_path("dags/acme_load.py")["dag"].tasks
    from acme.hooks.api import AcmeHook
    from airflow.sdk import BaseHook

    AcmeHook().get_connection("acme_default")  # so that no run has imports left to pay for
    if "AIRFLOW_CONN_WAREHOUSE" in os.environ:
        BaseHook.get_hook("warehouse")
    for line in sys.stdin:
        if line == "wait\n":
            print(os.waitstatus_to_exitcode(os.waitpid(started.pop(0), 0)[1]), file=answers, flush=True)
        elif pid := os.fork():
            started.append(pid)
        else:
            try:
                run(task, *json.loads(line))
                os._exit(0)
            except BaseException:
                traceback.print_exc()
                os._exit(1)


if __name__ == "__main__":
    main()
