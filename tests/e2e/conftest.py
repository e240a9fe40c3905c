import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture
def page():
    """A Chromium page that fails the test if it asks for anything beyond loopback."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "These tests need Chromium on the PATH, or its path in CHROMIUM."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        page, outside = browser.new_page(viewport={"width": 1280, "height": 900}), []
        page.set_default_timeout(120_000)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda r: outside.append(r.request.url) or r.abort())
        yield page
        browser.close()
    assert outside == []


@pytest.fixture
def serving(user_environment, tmp_path):
    """Start a long-running `hooklab` command, and wait for a pattern in its output."""

    # One test's JupyterLab settings and open tabs must not reach the next.
    user_environment["JUPYTERLAB_SETTINGS_DIR"] = str(tmp_path / "settings")
    user_environment["JUPYTERLAB_WORKSPACES_DIR"] = str(tmp_path / "workspaces")

    @contextmanager
    def start(*words, until, python=sys.executable):
        log = tmp_path / f"{words[0]}.log"
        with log.open("w") as output:
            line = [python, "-m", "hooklab", *map(str, words)]
            process = subprocess.Popen(
                line, env=user_environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + 240
            while not (found := re.search(until, log.read_text())):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield process, found
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(60)

    return start
