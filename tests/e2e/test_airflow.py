"""`hooklab airflow`: the real components, the two example DAGs, and the UI."""

import csv
import signal
import socket
import sqlite3
import time

import psutil
import requests
from playwright.sync_api import expect

READY = r"ready at (\S+)\nUser: (\S+)\nPassword: (\S+)\n.*\nPractice APIs: .*amplitude (\S+), billing (\S+)\n"


def eventually(look, seconds=240):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return found


def test_the_examples_run_on_real_airflow(page, serving, command, tmp_path):
    from hooklab.practice.amplitude import Amplitude

    course, client = tmp_path / "mín mappe", requests.Session()
    client.trust_env = False
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        serving("airflow", course, "--port", taken.getsockname()[1], until=READY) as (process, ready),
    ):
        url, user, password, amplitude, billing = ready.groups()
        assert "is taken" in ready.string and "triggerer is up" in ready.string
        assert "already running" in command("airflow", course).stderr
        assert client.get(f"{url}/api/v2/dags").status_code == 401
        login = client.post(f"{url}/auth/token", json={"username": user, "password": password})
        client.headers["Authorization"] = f"Bearer {login.json()['access_token']}"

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

        page.goto(url)
        page.locator("input[name=username]").fill(user)
        page.locator("input[name=password]").fill(password)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(lambda address: "/auth/" not in address)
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

        family = [me := psutil.Process(process.pid), *me.children(recursive=True)]
        listening = [c.laddr.ip for member in family if member.is_running() for c in listeners(member)]
        assert len(family) >= 5 and set(listening) == {"127.0.0.1"}
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        assert [member for member in family if member.is_running() and member.status() != "zombie"] == []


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
