"""Real Airflow on loopback: the API server, scheduler, DAG processor and triggerer, each in its own process."""

import json
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import psutil
import requests

from hooklab.errors import CourseError
from hooklab.sandbox.environment import environment

USER = "admin"
START_SECONDS, STOP_SECONDS = 300, 10
INTERNALS = "hooklab.sandbox.internals"


class Components:
    """Starts the four components. As a context, it leaves no process behind."""

    def __init__(self, home: Path, dags: Path, port: int, variables: dict[str, str]) -> None:
        """Prepare to serve on `port`, if it is free. `variables` are added to each process's environment."""
        self.home, self.port, self.password = home, _free_port(port), secrets.token_urlsafe(9)
        self.url, self._dags = f"http://127.0.0.1:{self.port}", dags
        self._processes: dict[str, psutil.Popen] = {}
        self._family: set[psutil.Process] = set()
        self._client = requests.Session()
        self._client.trust_env = False
        self._environment = environment(home) | variables
        self._environment |= {
            "NETRC": str(home / "no-netrc"),
            "AIRFLOW__CORE__DAGS_FOLDER": str(dags).replace("%", "%%"),
            "AIRFLOW__CORE__MIGHT_CONTAIN_DAG_CALLABLE": f"{INTERNALS}.dag_files.might_contain_dag",
            "AIRFLOW__CORE__EXECUTOR": f"{INTERNALS}.executor.CountingExecutor",
            "AIRFLOW__CORE__PARALLELISM": "2",  # the default forks 32 workers
            "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"{self.url}/execution/",  # the default assumes port 8080
            "AIRFLOW__API__BASE_URL": self.url,
            "AIRFLOW__API_AUTH__JWT_SECRET": secrets.token_urlsafe(64),
            "AIRFLOW__DAG_PROCESSOR__REFRESH_INTERVAL": "2",  # look for new files; the default is 300 seconds
            "AIRFLOW__DAG_PROCESSOR__BUNDLE_REFRESH_CHECK_INTERVAL": "1",
            "AIRFLOW__DAG_PROCESSOR__PARSING_PROCESSES": "1",
        }

    def __enter__(self) -> Self:
        return self

    def start(self, say: Callable[[str], None]) -> None:
        """Start all four, and return once they report that they are healthy."""
        (self.home / "simple_auth_manager_passwords.json.generated").write_text(json.dumps({USER: self.password}))
        say("Preparing the metadata database")
        if self._spawn("db", "migrate").wait():
            raise self._died("db")
        del self._processes["db"]
        say("Starting the API server, scheduler, DAG processor and triggerer")
        self._spawn("api-server", "--host", "127.0.0.1", "--port", str(self.port))
        self._spawn("scheduler", "--skip-serve-logs")
        self._spawn("triggerer", "--skip-serve-logs")
        self._spawn("dag-processor")
        waiting, began = ["api_server", "scheduler", "dag_processor", "triggerer"], time.time()
        while waiting:
            self.check()
            if time.time() > began + START_SECONDS:
                raise CourseError(f"Still no sign of {', '.join(waiting)}. The logs are in {self.home}.")
            for name in [name for name in self._healthy(began) if name in waiting]:
                waiting.remove(name)
                say(f"  {name.replace('_', ' ')} is up")
            time.sleep(0.5)
        token = self.call("POST", "/auth/token", {"username": USER, "password": self.password})["access_token"]
        self._client.headers["Authorization"] = f"Bearer {token}"

    def dag_files(self) -> list[str]:
        """The files that the DAG processor takes for DAG files, by Airflow's own search."""
        command = [sys.executable, "-m", f"{INTERNALS}.dag_files", str(self._dags)]
        done = subprocess.run(command, cwd=self.home, env=self._environment, capture_output=True, text=True)
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            raise CourseError(f"Airflow cannot search {self._dags}. {cause}")
        return list(json.loads(done.stdout.splitlines()[-1]))

    def store(self, kind: str, entities: list[dict[str, Any]]) -> None:
        """Create or overwrite "connections" or "variables"."""
        action = {"action": "create", "action_on_existence": "overwrite", "entities": entities}
        if errors := self.call("PATCH", f"/api/v2/{kind}", {"actions": [action]})["create"]["errors"]:
            raise CourseError(f"Airflow refused the practice {kind}: {errors}")

    def call(self, method: str, path: str, body: Any = None) -> Any:
        response = self._client.request(method, self.url + path, json=body, timeout=60)
        response.raise_for_status()
        return response.json()

    def check(self) -> None:
        """Raise if a component has ended. Also notes their descendants, who outlive a parent that dies."""
        for name, process in self._processes.items():
            if process.poll() is not None:
                raise self._died(name)
        self._note_family()

    def __exit__(self, *_: object) -> None:
        self._note_family()
        workers = [process for name, process in self._processes.items() if name != "api-server"]
        for group in (workers, list(self._processes.values())):  # the others need the API server while they stop
            for process in group:
                with suppress(psutil.NoSuchProcess):
                    process.terminate()
            psutil.wait_procs(group, timeout=STOP_SECONDS)
        self._note_family()
        for member in self._family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        psutil.wait_procs(self._family, timeout=2)

    def _note_family(self) -> None:
        self._family = {member for member in {*self._family, *self._processes.values()} if member.is_running()}
        for member in list(self._family):
            with suppress(psutil.NoSuchProcess):
                self._family.update(member.children(recursive=True))

    def _healthy(self, since: float) -> list[str]:
        """The components that have had a heartbeat since this time.

        The health page answers 200 whatever is down, and counts heartbeats left by an earlier start.
        """
        try:
            health = self.call("GET", "/api/v2/monitor/health")
        except requests.RequestException:
            return []
        beats = {name: part.get(f"latest_{name}_heartbeat") for name, part in health.items()}
        fresh = [name for name, beat in beats.items() if beat and datetime.fromisoformat(beat).timestamp() > since]
        return ["api_server", *fresh]

    def _spawn(self, name: str, *arguments: str) -> psutil.Popen:
        with (self.home / f"{name}.log").open("w") as log:
            self._processes[name] = psutil.Popen(
                [sys.executable, "-m", "airflow", name, *arguments],
                cwd=self.home,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # so that Ctrl-C reaches this process alone, which stops them in order
            )
        return self._processes[name]

    def _died(self, name: str) -> CourseError:
        log = self.home / f"{name}.log"
        last = "\n".join(log.read_text(errors="replace").splitlines()[-5:])
        return CourseError(f"`airflow {name}` stopped. The end of {log}:\n{last}")


def _free_port(wanted: int) -> int:
    try:
        probe = socket.create_server(("127.0.0.1", wanted))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        return int(probe.getsockname()[1])
