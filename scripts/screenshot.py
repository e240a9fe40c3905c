"""Take the README's screenshot: the home page beside an exercise, in the JupyterLab of `hooklab start`."""

import os
import tempfile
from pathlib import Path

import camera
from playwright.sync_api import Page, expect

from hooklab import catalog, notebooks
from hooklab.checking import progress
from hooklab.workspace import folder

READY = r"http://127\.0\.0\.1:\d+/\S*token=\w+"
LESSON, EXERCISE = catalog.lesson("first-hook"), "bearer-hook"
ANSWER = f"""\
from airflow.providers.http.hooks.http import HttpHook


class TokenHook(HttpHook):
    def whoami(self):
        self.method = "GET"
        token = self.get_connection(self.http_conn_id).password
        return self.run(
            "v1/me",
            headers={{"Authorization": f"Bearer {{token}}"}},
            extra_options={{"timeout": 10}},
        ).json()


lab.check("{EXERCISE}", TokenHook)"""
OPEN = """async path => {
    jupyterapp.shell.collapseLeft();
    await jupyterapp.commands.execute("docmanager:open", {path, options: {mode: "split-right"}});
}"""


def prepare(course: Path) -> None:
    """Make the folder of a learner who has reached the exercise, and has written an answer with a bug."""
    folder.update(course)
    ids = [id for lesson in catalog.lessons() for id in lesson.main_ids]
    for id in ids[: ids.index(EXERCISE)]:
        progress.record(course, id, True, "")
    notebook = notebooks.load(path := course / LESSON.notebook.name)
    first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    notebook["cells"] = [first, first | {"id": "answer", "source": ANSWER}]
    path.write_text(notebooks.dumps(notebook))


def work(page: Page) -> None:
    """Open the lesson beside the home page, and run it."""
    expect(page.get_by_text("Go on with")).to_be_visible()
    page.evaluate(OPEN, LESSON.notebook.name)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".jp-OutputArea").last).to_contain_text("Not yet.")
    page.locator(".jp-MarkdownViewer h1").click()
    expect(page.get_by_title(f"({EXERCISE}, core): not yet")).to_be_visible()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(JUPYTERLAB_SETTINGS_DIR=f"{scratch}/settings", JUPYTERLAB_WORKSPACES_DIR=f"{scratch}/tabs")
        prepare(course := Path(scratch, "course"))
        words = ("start", str(course), "--", "--no-browser", "--expose-app-in-browser")
        with camera.running(*words, until=READY) as address, camera.browser(address[0]) as page:
            page.set_viewport_size({"width": 1440, "height": 900})
            page.goto(address[0])
            work(page)
            camera.save(page.locator("#jp-main-dock-panel"), catalog.ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main()
