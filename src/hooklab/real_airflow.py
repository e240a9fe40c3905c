"""`hooklab airflow`: real Airflow on a learner's folder, wired to the practice APIs."""

import json
import os
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from hooklab.errors import CourseError
from hooklab.files import unused, write_whole
from hooklab.network.routing import proxy_exceptions
from hooklab.practice import APIS
from hooklab.practice.api import Api
from hooklab.practice.serving import listen
from hooklab.sandbox.components import USER, Components
from hooklab.sandbox.environment import own_connections

EXAMPLES = ("tracking_plan_sync.py", "invoice_load.py")
PORTS = "practice-ports.json"
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
say = partial(print, flush=True)


def run(folder: Path, port: int, bring: Sequence[str] = ()) -> None:
    """Serve until Ctrl-C. `bring` names the connections and Variables of this environment that Airflow may see."""
    home, dags = folder / ".airflow", folder / "dags"
    apis = {name: kind() for name, kind in APIS.items()}
    warehouse = unused(folder / "warehouse")  # the invoices start afresh, so an old table would not match them
    variables = {
        "tracking_plan_id": apis["notion"].landmarks["data_source_id"],
        "invoice_folder": str(warehouse),
    }
    practice = {f"AIRFLOW_CONN_{id.upper()}" for api in apis.values() for id in api.connections}
    practice |= {f"AIRFLOW_VAR_{key.upper()}" for key in variables}
    brought, notes = _sort_out(bring, practice)
    if warehouse.name != "warehouse":
        notes.append(f"warehouse/ is from an earlier start, so invoice_load writes to {warehouse.name}/ this time.")
    home.mkdir(mode=0o700, exist_ok=True)
    if not dags.exists():
        dags.mkdir()
        for name in EXAMPLES:
            (dags / name).write_bytes(files("hooklab_provider").joinpath("example_dags", name).read_bytes())
    packages = os.pathsep.join(filter(None, [str(folder / "installed"), os.environ.get("PYTHONPATH")]))
    for number in STOP_SIGNALS:
        signal.signal(number, _stop_once)
    try:
        with FileLock(home / "in-use", timeout=0):
            urls, moves = _serve(apis, home / PORTS)  # first, or one of Airflow's own sockets might get such a port
            with Components(home, dags, port, {"PYTHONPATH": packages, **proxy_exceptions(), **brought}) as airflow:
                if port not in (0, airflow.port):
                    say(f"Port {port} is taken, so using {airflow.port}")
                airflow.start(say)
                airflow.store("connections", _connections(apis, urls))
                airflow.store("variables", [{"key": key, "value": value} for key, value in variables.items()])
                say(
                    *("", f"Airflow is ready at {airflow.url}", f"User: {USER}", f"Password: {airflow.password}"),
                    f"DAG folder: {dags}",
                    f"DAG files: {', '.join(airflow.dag_files()) or 'none yet'}",
                    f"Practice APIs: {', '.join(f'{name} {url}' for name, url in urls.items())}",
                    *(*moves, *notes, "Press Ctrl-C to stop."),
                    sep="\n",
                )
                while True:
                    time.sleep(1)
                    airflow.check()
    except Timeout:
        raise CourseError(
            f"`hooklab airflow` is already running on {folder}. Use that one, or stop it first."
        ) from None
    except KeyboardInterrupt:
        say("Airflow has stopped.")


def _sort_out(wanted: Sequence[str], practice: set[str]) -> tuple[dict[str, str], list[str]]:
    """The user's variables that Airflow gets, and lines that name each one's fate. No value is ever shown."""
    own = own_connections()
    why = "the example DAGs use the practice ids, and must never reach a real account"
    for name in wanted:
        if name.upper() in practice:
            raise CourseError(f"{name} cannot be brought in: {why}. Export yours under another id.")
        if name not in own:  # not repeated, since it may be a value that was given in place of its name
            choice = ", ".join(sorted(own.keys() - practice)) or "none"
            raise CourseError(
                "--bring takes only the name of an exported AIRFLOW_CONN_ or AIRFLOW_VAR_ variable. "
                f"Those that it can take here: {choice}."
            )
    clashing = sorted(name for name in own if name.upper() in practice)
    notes = []
    if wanted:
        notes.append(f"Brought in: {', '.join(sorted(set(wanted)))}. Tasks see these, but the UI does not list them.")
    if ignored := sorted(own.keys() - {*wanted, *clashing}):
        how = f"start again with `--bring {ignored[0]}`, or add it under Admin in the UI"
        notes.append(f"Ignored: {', '.join(ignored)}. To use one, {how}.")
    if clashing:
        notes.append(f"Ignored: {', '.join(clashing)}, because {why}. To use one, give it another id.")
    return {name: own[name] for name in wanted}, notes


def _serve(apis: dict[str, Api], record: Path) -> tuple[dict[str, str], list[str]]:
    """Serve each API on the port that it first had. Returns their URLs, and a line for each that had to move."""
    ports: dict[str, int] = {}
    with suppress(OSError, ValueError, AttributeError):  # missing or damaged
        saved = json.loads(record.read_text(encoding="utf-8"))
        ports = {name: port for name, port in saved.items() if type(port) is int and 0 < port < 65536}
    urls, moves = {}, []
    for name, api in apis.items():
        urls[name] = listen(api, ports.get(name, 0))
        port = int(urls[name].rpartition(":")[2])
        if ports.setdefault(name, port) != port:
            moves.append(
                f"Port {ports[name]} is taken, so the {name} API is on {port} this time. A connection of your own to "
                f"{ports[name]} will not reach it. Free that port and start again, or choose another in {record}."
            )
    write_whole(record, json.dumps(ports))
    return urls, moves


def _connections(apis: dict[str, Api], urls: dict[str, str]) -> list[dict[str, Any]]:
    """The connections that the lessons use."""
    return [
        {"connection_id": id, **fields}
        for name, api in apis.items()
        for id, fields in api.connections_to(urls[name]).items()
    ]


def _stop_once(number: int, frame: object) -> None:
    """Stop on the first signal, and ignore later ones. A second Ctrl-C must not cut the clean-up short."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    with suppress(OSError):  # after SIGHUP there is no terminal to write to
        os.write(1, b"\nStopping Airflow\n")
    raise KeyboardInterrupt
