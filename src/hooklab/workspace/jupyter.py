"""Starts JupyterLab on a learner's folder."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from hooklab import catalog
from hooklab.sandbox.environment import environment

CONFIG = Path(__file__).with_name("jupyter_config")  # no news feed or update check, and long lines wrap


def launch(folder: Path, arguments: list[str], hub: bool) -> NoReturn:
    """Become JupyterLab, open on the first lesson. Even a stray `import airflow` misses the user's own."""
    page = f"/lab/tree/{catalog.lessons()[0].notebook.name}"
    server = ["jupyterhub.singleuser"] if hub else ["jupyterlab", "--ip=127.0.0.1"]
    command = [sys.executable, "-m", *server, f"--LabApp.default_url={page}"]
    command += [
        "--LabApp.extension_manager=readonly",
        f"--ServerApp.root_dir={folder}",
        *(["--allow-root"] if os.geteuid() == 0 else []),
    ]
    config = os.pathsep.join(filter(None, [str(CONFIG), os.environ.get("JUPYTER_CONFIG_PATH")]))
    os.environ["JUPYTERHUB_DEFAULT_URL"] = page  # what a hub's server reads instead
    sys.stdout.flush()
    os.execve(
        sys.executable, [*command, *arguments], environment(folder / ".airflow-stray") | {"JUPYTER_CONFIG_PATH": config}
    )
