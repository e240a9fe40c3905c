"""Take the lessons' screenshots of Airflow's UI, from a real `hooklab airflow` on a temporary folder."""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import camera
from playwright.sync_api import Locator, Page, expect

PICTURES = Path(__file__).parents[1] / "notebooks" / "course-pictures"
READY = r"ready at (?P<url>\S+)\nUser: (?P<user>\S+)\nPassword: (?P<password>\S+)\n"
RUN_ID = "first_run"
DAGS = """
from airflow.providers.http.operators.http import HttpOperator
from airflow.sdk import DAG, task


def get_reading(station):
    return HttpOperator(
        task_id="get_reading",
        http_conn_id="weather",
        method="GET",
        endpoint="v1/readings",
        data={"station": station},
        response_filter=lambda response: response.json(),
    )


@task
def warn_drivers(reading):
    return "Watch for ice" if reading["temp_c"] < 0 else "No frost"


with DAG("morning_weather"):
    warn_drivers(get_reading("OSL").output)

with DAG("broken_weather"):
    warn_drivers(get_reading("ATLANTIS").output)
"""
DEPOT = {
    "Connection ID": "depot",
    "Host": "api.weather.test",
    "Login": "parcels",
    "Password": "made-up-password",
    "Schema": "https",
}


@contextmanager
def airflow() -> Iterator[dict[str, str]]:
    """Run Airflow on the two DAGs. Yields its URL, user and password."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "dags").mkdir()
        Path(folder, "dags", "weather.py").write_text(DAGS)
        with camera.running("airflow", folder, "--port", "0", until=READY) as ready:
            yield ready.groupdict()


@contextmanager
def logged_in(url: str, user: str, password: str) -> Iterator[Page]:
    """Open the UI in Chromium."""
    with camera.browser(url) as page:
        page.goto("/")
        page.locator("input[name=username]").fill(user)
        page.locator("input[name=password]").fill(password)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_test_id("nav-sidebar")).to_be_visible()
        yield page


def run(page: Page, dag_id: str, state: str) -> None:
    """Trigger a DAG, and wait until its run is in this state."""
    dag = f"/api/v2/dags/{dag_id}"
    wait_for(page, dag, "dag_id", dag_id)
    page.request.patch(dag, data={"is_paused": False}, fail_on_status_code=True)
    page.request.post(f"{dag}/dagRuns", data={"dag_run_id": RUN_ID, "logical_date": None}, fail_on_status_code=True)
    wait_for(page, f"{dag}/dagRuns/{RUN_ID}", "state", state)


def wait_for(page: Page, path: str, field: str, value: str) -> None:
    """Poll Airflow's REST API until a field has this value."""
    deadline = time.monotonic() + 240
    while (found := page.request.get(path).json()).get(field) != value:
        if time.monotonic() > deadline:
            sys.exit(f"The {field} of {path} never became {value}: {found}")
        time.sleep(1)


def save(part: Locator, name: str) -> None:
    camera.save(part, PICTURES / name)


def graph(page: Page) -> None:
    """The graph of a run that succeeded."""
    page.set_viewport_size({"width": 900, "height": 560})
    page.goto(f"/dags/morning_weather/runs/{RUN_ID}")
    page.get_by_role("button", name="Show Graph").click()
    page.get_by_role("button", name="Collapse Details Panel").click()
    expect(page.get_by_test_id("rf__node-warn_drivers")).to_contain_text("success", ignore_case=True)
    page.get_by_role("button", name="Fit View").click()
    save(page.locator("body"), "airflow-dag.png")


def failed_log(page: Page) -> None:
    """The log of a task that got a 404. Its tracebacks name this machine's folders, so they are folded."""
    page.set_viewport_size({"width": 1100, "height": 620})
    page.goto(f"/dags/broken_weather/runs/{RUN_ID}/tasks/get_reading")
    for error in ("HTTPError", "AirflowException"):
        page.get_by_test_id(f"summary-{error}").click(position={"x": 5, "y": 5})
    expect(page.get_by_text("There is no station ATLANTIS")).to_be_in_viewport()
    save(page.locator("body"), "airflow-failed-task-log.png")


def connection_form(page: Page) -> None:
    """The form for a new connection, filled in. It opens one section at a time, so it takes two pictures."""
    page.set_viewport_size({"width": 1100, "height": 1400})
    page.goto("/connections")
    page.get_by_role("button", name="Add Connection").click()
    form = page.get_by_role("dialog")
    form.get_by_role("combobox").first.fill("HTTP")
    page.get_by_role("option", name="HTTP", exact=True).click()
    for label, value in DEPOT.items():
        form.get_by_role("textbox", name=label).fill(value)
    form.get_by_role("button", name="Extra Fields JSON").click()
    form.locator(".monaco-editor").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text('{"timeout": 10}')
    page.keyboard.press("Shift+End")  # the editor adds closing characters of its own
    page.keyboard.press("Delete")
    expect(form.locator(".view-lines")).to_have_text('{"timeout": 10}')
    form.get_by_role("heading", name="Add Connection").click()
    expect(form.get_by_role("button", name="Save")).to_be_enabled()
    save(form, "airflow-connection-extra.png")
    form.get_by_role("button", name="Standard Fields").click()
    form.get_by_role("heading", name="Add Connection").click()
    save(form, "airflow-connection-form.png")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with airflow() as account, logged_in(**account) as page:
        run(page, "morning_weather", "success")
        run(page, "broken_weather", "failed")
        failed_log(page)
        graph(page)
        connection_form(page)


if __name__ == "__main__":
    main()
