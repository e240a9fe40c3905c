"""`hooklab airflow`: real Airflow on a learner's folder, wired to the practice APIs."""

import os
import signal
import time
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from hooklab.errors import CourseError
from hooklab.network.routing import proxy_exceptions
from hooklab.practice import APIS
from hooklab.practice.serving import listen
from hooklab.sandbox.components import USER, Components

EXAMPLES = ("tracking_plan_sync.py", "invoice_load.py")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
say = partial(print, flush=True)


def run(folder: Path, port: int) -> None:
    """Serve until Ctrl-C."""
    home, dags = folder / ".airflow", folder / "dags"
    home.mkdir(mode=0o700, exist_ok=True)
    if not dags.exists():
        dags.mkdir()
        for name in EXAMPLES:
            (dags / name).write_bytes(files("hooklab_provider").joinpath("example_dags", name).read_bytes())
    packages = os.pathsep.join(filter(None, [str(folder / "installed"), os.environ.get("PYTHONPATH")]))
    for number in STOP_SIGNALS:
        signal.signal(number, _stop_once)
    try:
        with (
            FileLock(home / "in-use", timeout=0),
            Components(home, dags, port, {"PYTHONPATH": packages, **proxy_exceptions()}) as airflow,
        ):
            if port not in (0, airflow.port):
                say(f"Port {port} is taken, so using {airflow.port}")
            airflow.start(say)
            urls = _wire(airflow, folder)
            say(f"\nAirflow is ready at {airflow.url}\nUser: {USER}\nPassword: {airflow.password}\nDAG folder: {dags}")
            say(f"Practice APIs: {', '.join(urls)}\nPress Ctrl-C to stop.")
            while True:
                time.sleep(1)
                airflow.check()
    except Timeout:
        raise CourseError(
            f"`hooklab airflow` is already running on {folder}. Use that one, or stop it first."
        ) from None
    except KeyboardInterrupt:
        say("Airflow has stopped.")


def _wire(airflow: Components, folder: Path) -> list[str]:
    """Serve the practice APIs, and give Airflow the connections that the lessons use."""
    urls, connections = [], []
    apis = {name: kind() for name, kind in APIS.items()}
    for name, api in apis.items():
        url = listen(api)
        urls.append(f"{name} {url}")
        connections += [{"connection_id": id, **fields} for id, fields in api.connections_to(url).items()]
    airflow.store("connections", connections)
    variables = {
        "tracking_plan_id": apis["notion"].landmarks["data_source_id"],
        "invoice_folder": f"{folder}/warehouse",
    }
    airflow.store("variables", [{"key": key, "value": value} for key, value in variables.items()])
    return urls


def _stop_once(number: int, frame: object) -> None:
    """A second Ctrl-C must not cut the clean-up short."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    with suppress(OSError):  # after SIGHUP there is no terminal to write to
        os.write(1, b"\nStopping Airflow\n")
    raise KeyboardInterrupt
