"""`hooklab airflow`: the real components, the example DAGs, lesson 15's steps, the UI, and an older .airflow/."""

import csv
import re
import shlex
import shutil
import signal
import socket
import sqlite3
from contextlib import contextmanager, suppress

import psutil
import pytest
from playwright.sync_api import expect

import kernels
import lesson_cells
from hooklab import catalog
from released import COMMIT, environment_of_release
from servers import JUPYTERLAB, SIGN_IN, eventually, signed_in

READY = SIGN_IN + r".*\nDAG files: (.*)\nPractice APIs: .*amplitude (\S+), billing (\S+)\n(?s:.*)Press Ctrl-C"
LEDGER = {"connection_id": "ledger", "conn_type": "http", "password": "kept-since-then"}
EARLIER = """
import atexit, os, time
from datetime import timedelta

from airflow.providers.standard.triggers.temporal import TimeDeltaTrigger
from airflow.sdk import DAG, BaseOperator, Connection, Variable, task


class LateExit(BaseOperator):
    # As on a busy machine, the worker that defers is still there when the task resumes.
    def execute(self, context):
        atexit.register(self.linger, f"{context['ti'].id}.resumed")
        self.defer(trigger=TimeDeltaTrigger(timedelta(0)), method_name="resume")

    def linger(self, sign):
        while not os.path.exists(sign):
            time.sleep(0.1)

    def resume(self, context, event):
        open(f"{context['ti'].id}.resumed", "w").close()
        time.sleep(45 if context["run_id"] == "then" else 6)  # in which the scheduler hears of that exit


@task
def read():
    return [Connection.get("ledger").password[::-1], Variable.get("brought", None), Variable.get("left", None)]


with DAG("earlier"):
    read()

with DAG("late_exit"):
    LateExit(task_id="wait")
"""


def test_the_examples_run_on_real_airflow(page, serving, command, user_environment, tmp_path):
    from hooklab.practice.amplitude import Amplitude

    course, dags = tmp_path / "mín mappe", tmp_path / "mín mappe" / "dags"
    (dags / ".ipynb_checkpoints").mkdir(parents=True)
    (dags / "earlier.py").write_text(EARLIER)
    has_history = use_the_earlier_release(serving, user_environment, course, tmp_path / "earlier")
    with kernels.started(course, user_environment) as kernel:
        lesson_cells.write_parcel_provider(kernel)
        assert "dist-info" in lesson_cells.run(kernel, "15", lesson_cells.BUILD, lesson_cells.INSTALL)
    shutil.copy(catalog.ROOT / "provider" / "hooklab_provider" / "example_dags" / "invoice_load.py", dags)
    (dags / ".airflowignore").write_text("draft.py\n")
    for name in ("draft.py", ".ipynb_checkpoints/gone-checkpoint.py"):
        (dags / name).write_text("from airflow.sdk import DAG\n\ndag = DAG('unwanted')\n")
    user_environment |= {"AIRFLOW_VAR_BROUGHT": "asked for", "AIRFLOW_VAR_LEFT": "not asked for", "SHELL": "bash"}

    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        serving("start", course, "--", "--no-browser", until=JUPYTERLAB) as (jupyter, lab),
        from_a_terminal(page, jupyter, lab[0], taken.getsockname()[1], tmp_path) as (process, ready),
    ):
        url, user, password, found, amplitude, billing = ready.groups()
        assert "is taken" in ready.string and "triggerer is up" in ready.string
        assert found == "earlier.py, frost_report.py, invoice_load.py, tracking_plan_sync.py"
        assert "Ignored: AIRFLOW_CONN_HTTP_DEFAULT, AIRFLOW_VAR_LEFT." in ready.string
        assert "already running" in command("airflow", course).stderr
        client = signed_in(url, user, password)

        earlier = f"{url}/api/v2/dags/earlier"
        if has_history:
            assert client.get(f"{earlier}/dagRuns/then").json()["state"] == "success"
            assert "Done. Returned value" in client.get(f"{earlier}/dagRuns/then/taskInstances/read/logs/1").text
        else:
            client.post(f"{url}/api/v2/connections", json=LEDGER).raise_for_status()
        assert finish(client, earlier, "now") == "success"
        assert returned(client, earlier, "now", "read") == [LEDGER["password"][::-1], "asked for", None]
        assert finish(client, f"{url}/api/v2/dags/late_exit", "now") == "success"

        dag = f"{url}/api/v2/dags/tracking_plan_sync"
        eventually(lambda: client.get(dag).ok)
        (course / "dags" / "new.py").write_text("from airflow.sdk import DAG\n\ndag = DAG('just_saved')\n")
        eventually(lambda: client.get(f"{url}/api/v2/dags/just_saved").ok, seconds=120)  # Airflow's default is 300

        client.patch(dag, json={"is_paused": False}).raise_for_status()
        client.post(f"{dag}/dagRuns", json={"dag_run_id": "e2e", "logical_date": None}).raise_for_status()
        eventually(lambda: client.get(f"{dag}/dagRuns/e2e").json()["state"] in ("success", "failed"))
        tasks = client.get(f"{dag}/dagRuns/e2e/taskInstances").json()["task_instances"]
        assert {task["state"] for task in tasks} == {"success"}, tasks
        [sensor] = [task for task in tasks if task["operator"] == "NotionRowSensor"]
        log = client.get(f"{dag}/dagRuns/e2e/taskInstances/{sensor['task_id']}/logs/1").text
        assert "DEFERRED" in log
        keys = tuple(Amplitude().credentials.values())
        events = client.get(f"{amplitude}/api/2/taxonomy/event", auth=keys).json()["data"]
        assert {"Pick & Pack Done", "Label Printed"} <= {event["event_type"] for event in events}

        load_invoices_twice(client, f"{url}/api/v2/dags/invoice_load", billing, course / "warehouse")

        edit_frost_report(page, lab[1], dags)
        page.goto(url)
        page.locator("input[name=username]").fill(user)
        page.locator("input[name=password]").fill(password)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(lambda address: "/auth/" not in address)
        trigger_frost_report(page, client, url)
        assert client.get(f"{url}/api/v2/dags/unwanted").status_code == 404
        assert "-checkpoint.py" not in (course / ".airflow" / "dag-processor.log").read_text()
        page.goto(f"{url}/dags/tracking_plan_sync/runs/e2e")
        expect(page.get_by_test_id("state-badge").filter(has_text="Success").first).to_be_visible()
        page.screenshot(path=tmp_path / "run.png")
        for name, labels in [
            ("Notion", ["Integration token", "Timeout (seconds)"]),
            ("Amplitude Taxonomy", ["API key", "Secret key", "Region"]),
        ]:
            page.goto(f"{url}/connections")
            page.get_by_role("button", name="Add Connection").click()
            form = page.get_by_role("dialog")
            form.get_by_role("combobox").first.fill(name)
            page.get_by_role("option", name=name).click()
            expect(form.get_by_text(labels[0])).to_be_visible()
            form.get_by_role("button", name="Extra Fields", exact=True).click()
            for label in labels[1:]:
                expect(form.get_by_text(label).first).to_be_attached()
            expect(form.get_by_text(labels[-1]).first).to_be_visible()
            page.screenshot(path=tmp_path / f"{name}.png")

        family = [process, *process.children(recursive=True)]
        listening = [c.laddr.ip for member in family if member.is_running() for c in listeners(member)]
        assert len(family) >= 5 and set(listening) == {"127.0.0.1"}
        process.send_signal(signal.SIGINT)
        assert eventually((tmp_path / "status").read_text) == "0\n"
        assert [member for member in family if member.is_running() and member.status() != "zombie"] == []
    if not has_history:
        pytest.skip(f"All else passed, but this clone lacks commit {COMMIT}, so its .airflow/ was not tried")


def outcome(client, dag, run_id):
    return eventually(lambda: {client.get(f"{dag}/dagRuns/{run_id}").json()["state"]} & {"success", "failed"}).pop()


def finish(client, dag, run_id):
    eventually(lambda: client.get(dag).ok)
    client.patch(dag, json={"is_paused": False}).raise_for_status()
    client.post(f"{dag}/dagRuns", json={"dag_run_id": run_id, "logical_date": None}).raise_for_status()
    return outcome(client, dag, run_id)


def returned(client, dag, run_id, task_id):
    return client.get(f"{dag}/dagRuns/{run_id}/taskInstances/{task_id}/xcomEntries/return_value").json()["value"]


def use_the_earlier_release(serving, environment, course, code):
    """Leave a connection and a finished run in its .airflow/. Returns whether this clone has that release."""
    usual = dict(environment)
    if not (earlier := environment_of_release(environment, code)):
        return False
    environment |= earlier
    with serving("airflow", course, "--port", 0, until=SIGN_IN + r"(?s:.*)Press Ctrl-C") as (_, ready):
        assert "DAG files" not in ready.string  # so this is the earlier code
        client = signed_in(*ready.groups())
        client.post(f"{ready[1]}/api/v2/connections", json=LEDGER).raise_for_status()
        assert finish(client, f"{ready[1]}/api/v2/dags/earlier", "then") == "success"
        # That release has Airflow's own executor, so it shows the symptom in lesson 15's table of errors.
        assert finish(client, f"{ready[1]}/api/v2/dags/late_exit", "then") == "failed"
        symptom = "finished with state success, but the task instance's state attribute is"
        assert symptom in (course / ".airflow" / "scheduler.log").read_text()
    environment |= usual
    return True


@contextmanager
def from_a_terminal(page, jupyter, address, port, folder):
    """Start `hooklab airflow` as lesson 15 says, with no folder named."""
    log, status = folder / "terminal.log", folder / "status"
    log.touch()
    status.touch()
    page.goto(address)
    expect(page.locator(".jp-MarkdownViewer h1")).to_be_visible()  # the home page takes the focus as it opens
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    page.get_by_role("menuitem", name="File", exact=True).click()
    page.locator(".lm-Menu").get_by_text("New", exact=True).click()
    with page.expect_websocket(lambda opened: "/terminals/" in opened.url) as terminal:
        page.locator(".lm-Menu").get_by_text("Terminal", exact=True).click()
    frames = []
    terminal.value.on("framereceived", lambda frame: frames.append(frame))
    eventually(lambda: page.keyboard.press("Enter") or page.wait_for_timeout(200) or "stdout" in str(frames))
    keep = f"> {shlex.quote(str(log))} 2>&1; echo $? > {shlex.quote(str(status))}"
    page.locator(".jp-Terminal").click()
    page.keyboard.type(f"hooklab airflow --port {port} --bring AIRFLOW_VAR_BROUGHT {keep}\n")
    shells = psutil.Process(jupyter.pid).children()
    [process] = eventually(lambda: [each for shell in shells for each in shell.children() if is_ours(each)], 60)
    try:
        eventually(lambda: status.read_text() or re.search(READY, log.read_text()))
        assert not status.read_text(), log.read_text()
        yield process, re.search(READY, log.read_text())
    finally:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
        eventually(status.read_text)


def is_ours(process):
    with suppress(psutil.NoSuchProcess):
        return "--bring" in process.cmdline()


def edit_frost_report(page, lab, dags):
    path = dags / "frost_report.py"
    edited = path.read_text().replace("poke_interval=15", "poke_interval=1").replace("{advice}", "{advice}, says Kari")
    page.goto(f"{lab}/lab/tree/dags/frost_report.py")
    editor = page.locator(".jp-FileEditor .cm-content")
    expect(editor).to_contain_text("poke_interval=15")
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(edited)
    page.keyboard.press("ControlOrMeta+s")
    eventually(lambda: path.read_text() == edited, 60)
    eventually((dags / ".ipynb_checkpoints" / "frost_report-checkpoint.py").exists, 60)


def trigger_frost_report(page, client, url):
    dag = f"{url}/api/v2/dags/frost_report"
    client.patch(dag, json={"is_paused": False}).raise_for_status()
    page.goto(f"{url}/dags/frost_report")
    page.get_by_test_id("trigger-dag-button").first.click()
    page.get_by_test_id("trigger-dag-submit").click()
    [run] = eventually(lambda: page.wait_for_timeout(100) or client.get(f"{dag}/dagRuns").json()["dag_runs"], 60)
    assert outcome(client, dag, run["dag_run_id"]) == "success"
    assert returned(client, dag, run["dag_run_id"], "advise").endswith(", says Kari")
    assert client.get(dag).json()["relative_fileloc"] == "frost_report.py"


def load_invoices_twice(client, dag, billing, folder):
    def idle():
        return all(run["state"] in ("success", "failed") for run in client.get(f"{dag}/dagRuns").json()["dag_runs"])

    def load(run_id):
        client.post(f"{dag}/dagRuns", json={"dag_run_id": run_id, "logical_date": None}).raise_for_status()
        eventually(idle)

    eventually(lambda: client.get(dag).ok)
    client.patch(dag, json={"is_paused": False}).raise_for_status()
    load("first")
    for control, arguments in [
        ("pass_time", {"seconds": 600}),
        ("update_invoices", {"ids": [1, 2]}),
        ("delete_invoices", {"ids": [3]}),
    ]:
        client.post(f"{billing}/_practice/{control}", json=arguments).raise_for_status()
    load("second")
    runs = client.get(f"{dag}/dagRuns", params={"order_by": "start_date"}).json()["dag_runs"]
    assert {run["state"] for run in runs} == {"success"}, runs
    xcom = "taskInstances/load_changes/xcomEntries/return_value"
    counts = [client.get(f"{dag}/dagRuns/{run['dag_run_id']}/{xcom}").json()["value"] for run in runs]
    assert (counts[0], counts[-1]) == ({"upserted": 250, "deleted": 0}, {"upserted": 2, "deleted": 1})
    rows = sqlite3.connect(folder / "warehouse.db").execute("SELECT * FROM invoices").fetchall()
    exported = list(csv.reader((folder / "invoices.csv").read_text().splitlines()))[1:]
    assert len(rows) == 249 and [list(map(str, row)) for row in rows] == exported


def listeners(process):
    try:
        return [connection for connection in process.net_connections() if connection.status == "LISTEN"]
    except psutil.NoSuchProcess:
        return []
