"""Starts JupyterLab on a learner's folder."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from hooklab.errors import CourseError
from hooklab.sandbox.environment import environment, own_connections
from hooklab.workspace import home_page

# Its settings (no news feed or update check, and long lines wrap), the course's kernel, and one small extension.
OURS = Path(__file__).with_name("jupyter_config")


def launch(folder: Path, arguments: list[str], hub: bool) -> NoReturn:
    """Become JupyterLab, open on the home page. Even a stray `import airflow` misses the user's own."""
    page, shell = f"/lab/tree/{home_page.PAGE}", os.environ.get("SHELL") or "bash"
    command = [
        *(sys.executable, "-P", "-m"),  # -P: a learner's json.py must not reach the server
        *(["jupyterhub.singleuser", "--KernelManager.transport=ipc"] if hub else ["jupyterlab", "--ip=127.0.0.1"]),
        f"--LabApp.default_url={page}",
        "--LabApp.extension_manager=readonly",
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.contents_manager_class=hooklab.workspace.contents.Contents",
        f"--ServerApp.terminado_settings={ {'shell_command': [shell]} }",  # a login shell would reset the PATH
        *(["--allow-root"] if os.geteuid() == 0 else []),
    ]
    variables = environment(folder / ".airflow-stray") | own_connections() | {"JUPYTERHUB_DEFAULT_URL": page}
    for name in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        variables[name] = os.pathsep.join(filter(None, [str(OURS), os.environ.get(name)]))
    if hub:
        variables["JUPYTER_RUNTIME_DIR"] = str(_socket_folder())
    sys.stdout.flush()
    os.chdir(folder)  # where a terminal opens
    os.execve(sys.executable, [*command, *arguments], variables)


def _socket_folder() -> Path:
    """Where a hub's kernels listen: closed to other accounts, and with a shorter path than Jupyter's own folder."""
    folder = Path.home() / ".hooklab"
    if len(bytes(folder)) > 57:  # Linux allows a socket's path 107 bytes, and /kernel-UUID-ipc-N takes 50
        raise CourseError(f"{Path.home()} is too long a path for a kernel's sockets. Use a home of at most 48 bytes.")
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(0o700)
    return folder
