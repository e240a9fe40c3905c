"""A learner on the real JupyterHub, behind nginx and HTTPS, with the files in deploy/."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
import trustme
from playwright.sync_api import expect

from hooklab import catalog
from servers import eventually, free_ports

DEPLOY = catalog.ROOT / "deploy"
JUPYTERHUB, PROXY = "jupyterhub==6.1.1", "configurable-http-proxy@5.1.0"
PASSWORD = secrets.token_hex()
# What Debian's /etc/nginx/nginx.conf is to the site, as one process that writes only in its own folder.
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    include site.conf;
}"""


@contextmanager
def running(*line, until, log, env):
    """Start a server and wait for `until()`. At the end, stop it and all that it started."""
    with log.open("w") as output:
        server = psutil.Popen(line, cwd=log.parent, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

    def is_ready():
        assert server.poll() is None
        return until()

    try:
        eventually(is_ready)
        yield server
    finally:
        family = [server, *server.children(recursive=True)] if server.poll() is None else []
        server.terminate()
        with suppress(psutil.TimeoutExpired):
            server.wait(60)
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        print(log.read_text())  # pytest shows it if the test fails


@pytest.fixture
def tools(real_environment, tmp_path):
    """JupyterHub and its own proxy, in a virtual environment that also sees the course's packages."""
    assert shutil.which("npm"), "This test needs Node.js and npm on the PATH."
    venv, options = tmp_path / "tools", {"env": real_environment, "cwd": tmp_path, "check": True}
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], **options)
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "course.pth").write_text(sysconfig.get_path("purelib"))
    pip = [sys.executable, "-m", "pip", "--quiet", "--python", venv / "bin" / "python", "install", "--no-compile"]
    subprocess.run([*pip, "--constraint", catalog.ROOT / "requirements.txt", JUPYTERHUB], **options)
    subprocess.run(["npm", "install", "--global", "--prefix", venv, "--ignore-scripts", "--no-audit", PROXY], **options)
    return venv / "bin", packages


@pytest.fixture
def home():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # tmp_path is too long for a socket
        yield Path(folder)


@pytest.fixture
def hub(tools, home, user_environment, tmp_path):
    """Start the hub and nginx. Gives the HTTPS address, and the hub's process."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert nginx, "This test needs nginx on the PATH."
    (bin, packages), (https, public, api, routes, own) = tools, free_ports(5)

    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "hub.pem")
    site = (DEPLOY / "nginx.conf").read_text()
    for shipped, ours in {
        "listen 443": f"listen 127.0.0.1:{https}",
        "127.0.0.1:8000": f"127.0.0.1:{public}",
        "/etc/ssl/hooklab/fullchain.pem": "hub.pem",
        "/etc/ssl/hooklab/privkey.pem": "hub.pem",
    }.items():
        assert site.count(shipped) == 1
        site = site.replace(shipped, ours)
    assert site.count("listen ") == 1  # another would be on every interface
    (tmp_path / "site.conf").write_text(site)
    (tmp_path / "nginx.conf").write_text(NGINX)

    # The learner's server is the shipped command, in .venv. It finds JupyterHub, and the tests' guard, by its path.
    variables = {name: user_environment[name] for name in ("GUARD_REPORT", "TMPDIR")}
    variables["PYTHONPATH"] = os.pathsep.join([user_environment["PYTHONPATH"], str(packages)])
    settings = {
        "JupyterHub.bind_url": f"http://127.0.0.1:{public}",
        "JupyterHub.hub_bind_url": f"http://127.0.0.1:{api}",
        "ConfigurableHTTPProxy.api_url": f"http://127.0.0.1:{routes}",
        "Spawner.port": own,
        "JupyterHub.authenticator_class": "shared-password",
        "SharedPasswordAuthenticator.user_password": PASSWORD,
        "Authenticator.allowed_users": {"ada"},
        "JupyterHub.spawner_class": "simple",
        "SimpleLocalProcessSpawner.home_dir_template": str(home),
        "Spawner.environment": variables,
    }
    lines = [
        f"load_subconfig({str(DEPLOY / 'jupyterhub_config.py')!r})",
        # For a new server's record the hub would find a port by binding every interface, which the tests forbid.
        "import jupyterhub.orm, sqlalchemy",
        f"sqlalchemy.event.listen(jupyterhub.orm.Server, 'init', lambda _, __, row: row.setdefault('port', {own}))",
    ]
    (tmp_path / "hub.py").write_text("\n".join(lines + [f"c.{name} = {value!r}" for name, value in settings.items()]))

    env, log = user_environment | {"PATH": f"{bin}{os.pathsep}{user_environment['PATH']}"}, tmp_path / "hub.log"
    front = (nginx, "-p", tmp_path, "-c", "nginx.conf")
    with (
        running(*front, until=(tmp_path / "nginx.pid").exists, log=tmp_path / "nginx.log", env=env),
        running("jupyterhub", "-f", "hub.py", until=lambda: "now running" in log.read_text(), log=log, env=env) as it,
    ):
        yield f"https://127.0.0.1:{https}", it


def test_the_page_gives_the_proxy_and_the_versions_that_are_tested():
    text = (catalog.ROOT / "docs" / "hub.md").read_text()
    assert f"```nginx\n{(DEPLOY / 'nginx.conf').read_text()}```" in text
    assert JUPYTERHUB in text and PROXY in text


def test_a_learner_signs_in_over_https_runs_lesson_00_and_saves_it(hub, page, home, tmp_path):
    (address, process), sockets = hub, home / ".hooklab"
    sockets.mkdir(mode=0o755)  # as if an earlier start had made it, and the learner had opened it up

    def kernels():
        return [each for each in process.children(recursive=True) if "ipykernel_launcher" in each.cmdline()]

    page.context.new_cdp_session(page).send("Security.setIgnoreCertificateErrors", {"ignore": True})
    page.set_viewport_size({"width": 1280, "height": 3000})  # JupyterLab draws only the cells in view
    page.goto(address)
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    begin = page.locator(".jp-MarkdownViewer").get_by_text("Begin with").get_by_role("link", name="00 · Start here")
    begin.wait_for(timeout=300_000)
    assert page.url.startswith(f"{address}/user/ada/lab")
    secure = {cookie["name"] for cookie in page.context.cookies() if cookie["secure"]}
    assert {"jupyterhub-hub-login", "jupyterhub-user-ada"} <= secure  # both servers know that it is HTTPS
    assert kernels() == []

    notebook, padding = home / "hooklab-course" / catalog.lesson("00").notebook.name, "x" * 5_000_000
    content = json.loads(notebook.read_text())
    content["metadata"]["padding"] = padding  # by default, nginx refuses more than 1 MB
    notebook.write_text(json.dumps(content))
    begin.click()
    expect(page.locator(".jp-Notebook h1")).to_contain_text("00 · Start here")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle", timeout=120_000)
    for index in range(2):
        cell = page.locator(".jp-CodeCell").nth(index)
        cell.locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+Enter")
        expect(cell.locator(".jp-InputPrompt")).to_have_text(f"[{index + 1}]:", timeout=120_000)
    expect(cell.locator(".jp-OutputArea")).to_contain_text("Oslo")

    def is_saved():
        with suppress(ValueError, FileNotFoundError):  # it is being written
            saved = json.loads(notebook.read_text())
            outputs = [each.get("outputs") for each in saved["cells"]]
            return "Oslo" in str(outputs) and saved["metadata"]["padding"] == padding

    page.keyboard.press("ControlOrMeta+s")
    eventually(is_saved)

    [kernel] = kernels()
    [file] = sockets.glob("kernel-*.json")
    connection, bound = json.loads(file.read_text()), {each.laddr for each in kernel.net_connections("unix")}
    assert connection["transport"] == "ipc" and Path(connection["ip"]).parent == sockets
    for channel in ("shell", "iopub", "stdin", "control", "hb"):
        assert f"{connection['ip']}-{connection[f'{channel}_port']}" in bound
    assert sockets.stat().st_mode & 0o777 == 0o700
    assert "without encryption" not in (tmp_path / "hub.log").read_text()

    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Shut Down Kernel", exact=True).click()
    eventually(lambda: not list(sockets.glob("kernel-*")))
