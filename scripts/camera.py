"""What the scripts that take screenshots share: a running `hooklab` command, a browser, and a safe way to save."""

import getpass
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, expect, sync_playwright

MAX_BYTES = 200_000


@contextmanager
def running(*words: str, until: str) -> Iterator[re.Match[str]]:
    """Run a `hooklab` command, and wait for a pattern in its output."""
    command = [sys.executable, "-m", "hooklab", *words]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            while not (ready := re.search(until, said := Path(log.name).read_text())):
                if process.poll() is not None:
                    sys.exit(f"hooklab {words[0]} did not start.\n{said}")
                time.sleep(0.5)
            yield ready
        finally:
            process.terminate()


@contextmanager
def browser(url: str) -> Iterator[Page]:
    """Open Chromium in the light theme. It can reach only loopback."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        page = launched.new_page(base_url=url, color_scheme="light", locale="en-US", timezone_id="UTC")
        page.set_default_timeout(120_000)
        expect.set_options(timeout=120_000)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        yield page


def save(part: Locator, path: Path) -> None:
    """Photograph a part of the page, unless it tells of this machine or makes too big a file."""
    part.page.mouse.move(0, 0)
    part.page.wait_for_timeout(2000)  # for tooltips to close, and the page to settle
    private = [tempfile.gettempdir(), sys.prefix, str(Path.home()), getpass.getuser(), socket.gethostname()]
    if shown := re.findall("|".join(rf"(?<!\w){re.escape(word)}\b" for word in private), part.inner_text()):
        sys.exit(f"{path.name} would show {shown[0]}. Choose another view.")
    picture = part.screenshot(animations="disabled")
    if len(picture) > MAX_BYTES:
        sys.exit(f"{path.name} would take {len(picture)} bytes, and the limit is {MAX_BYTES}.")
    path.write_bytes(picture)
    print(f"Wrote {path.name}")
