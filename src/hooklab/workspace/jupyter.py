"""Starts JupyterLab on a learner's folder."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from hooklab import catalog
from hooklab.sandbox.home import environment

OFFLINE = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


def launch(folder: Path, arguments: list[str]) -> NoReturn:
    """Become JupyterLab, open on the first lesson. Even a stray `import airflow` misses the user's own."""
    first = catalog.lessons()[0].notebook.name
    command = [sys.executable, "-m", "jupyterlab", "--ip=127.0.0.1", f"--LabApp.default_url=/lab/tree/{first}"]
    command += [*OFFLINE, f"--ServerApp.root_dir={folder}", *(["--allow-root"] if os.geteuid() == 0 else [])]
    sys.stdout.flush()
    os.execve(sys.executable, [*command, *arguments], environment(folder / ".airflow"))
