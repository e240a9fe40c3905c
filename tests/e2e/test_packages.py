"""The provider and the course, installed the way other people would."""

import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from hooklab import catalog
from servers import free_ports

BIN = Path(sys.executable).parent
INSTALL = runpy.run_path(str(catalog.ROOT / "scripts" / "install.py"))
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")

pytestmark = pytest.mark.xdist_group("installs")


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture
def uv_environment(real_environment):
    """uv is quick, and goes where this machine's pip would."""
    _, variables = INSTALL["like_pip"](INSTALL["pip_settings"](sys.executable, real_environment))
    return real_environment | variables | {"UV_INDEX_STRATEGY": "unsafe-best-match"}


@pytest.fixture
def install(uv_environment, tmp_path):
    """Make a virtual environment, and install into it at the pinned versions. Returns its bin folder."""

    def into(name, *requirements):
        run(sys.executable, "-m", "venv", "--without-pip", tmp_path / name)
        uv = [BIN / "uv", "pip", "install", "--python", tmp_path / name / "bin" / "python", "--compile-bytecode"]
        run(*uv, "--constraint", catalog.ROOT / "requirements.txt", *requirements, env=uv_environment, cwd=tmp_path)
        return tmp_path / name / "bin"

    return into


def wheel(project, into):
    run(sys.executable, *PIP, "wheel", "--no-deps", "--no-build-isolation", "--no-index", "-w", into, project)
    [built] = into.glob("*.whl")
    return built


def plain(environment, folder):
    kept = {name: value for name, value in environment.items() if not name.startswith("AIRFLOW")}
    return kept | {"AIRFLOW_HOME": str(folder / "home")}


def providers(bin, environment, folder):
    listed = run(bin / "airflow", "providers", "list", "-o", "json", env=plain(environment, folder), cwd=folder)
    return [provider["package_name"] for provider in json.loads(listed.splitlines()[-1])]


def test_the_provider_and_the_audit_install_into_a_plain_airflow(install, user_environment, tmp_path):
    bin = install("plain", f"{catalog.ROOT / 'provider'}[test]")
    assert "hooklab-provider" in providers(bin, user_environment, tmp_path)
    script = """if True:
        from importlib.util import find_spec
        from hooklab_provider.example_dags.tracking_plan_sync import dag
        assert dag.tasks and not any(map(find_spec, ("hooklab", "jupyterlab", "IPython", "vcr")))
    """
    run(bin / "python", "-c", script, env=plain(user_environment, tmp_path), cwd=tmp_path)
    run(bin / "pytest", "-p", "no:cacheprovider", catalog.ROOT / "provider", env=user_environment, cwd=tmp_path)

    install("plain", catalog.ROOT / "audit")  # as a team would add it to its own project
    run(
        bin / "python",
        "-c",
        "from importlib.util import find_spec; assert not any(map(find_spec, ('hooklab', 'jupyterlab')))",
    )
    assert "FILE.py:FUNCTION" in run(bin / "hooklab-audit", "--help")
    sample = ["-p", "no:cacheprovider", "-k", "sound_hook and httpx", catalog.ROOT / "audit"]
    run(bin / "pytest", *sample, env=user_environment, cwd=tmp_path)


@pytest.mark.parametrize("lessons", ["1[35]_*", pytest.param("*", marks=pytest.mark.soak)], ids=["sample", "all"])
def test_the_course_runs_outside_the_checkout(install, user_environment, tmp_path, lessons):
    """With only what the wheel declares, so no lesson can need a tool of the tests. 13 and 15 run the most tools."""
    bin = install("course", wheel(catalog.ROOT, tmp_path / "dist"))
    course = tmp_path / "mín mappe"
    run(bin / "hooklab", "start", course, "--no-lab", env=user_environment, cwd=tmp_path)
    assert sorted(path.name for path in course.glob("*.ipynb")) == [each.notebook.name for each in catalog.lessons()]
    assert str(catalog.ROOT) not in run(bin / "python", "-c", "import hooklab.catalog as c; print(c.ROOT)", cwd=course)

    def execute(notebook):
        run(bin / "jupyter-execute", "--inplace", "--timeout=300", notebook, env=user_environment, cwd=course)
        assert "Not attempted" in notebook.read_text()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(execute, sorted(course.glob(f"{lessons}.ipynb"))))

    [learners] = (course / "parcel-provider" / "dist").glob("*.whl")  # lesson 15 has built it
    run(bin / "hooklab", "new", "acme-crm", env=user_environment, cwd=course)
    theirs = install("plain", learners, wheel(course / "acme-crm", tmp_path / "acme-dist"))
    assert {"parcel-provider", "acme-crm"} <= set(providers(theirs, user_environment, tmp_path))
    script = """if True:
        import runpy, sys
        from importlib.util import find_spec
        from airflow.sdk import Connection
        assert type(Connection(conn_id="acme", conn_type="acme_crm").get_hook()).__name__ == "AcmeCrmHook"
        assert runpy.run_path(sys.argv[1])["dag"].tasks
        assert not any(map(find_spec, ("hooklab", "hooklab_provider", "hooklab_audit")))
    """
    dag = course / "acme-crm" / "dags" / "acme_crm_load.py"
    run(theirs / "python", "-c", script, dag, env=plain(user_environment, tmp_path), cwd=tmp_path)


@contextmanager
def started(*line, env, **options):
    """Run a line until JupyterLab is up. Gives its address, and all that was said."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    env = env | {"JUPYTER_PORT": str(*free_ports(1))}  # or it could race another worker's JupyterLab for the default
    with psutil.Popen(list(map(str, line)), env=env, **pipes, **options) as process:
        try:
            said = ""
            while not (address := re.search(r"http://127\S+token=\w+", said)):
                assert (more := process.stdout.readline()), said
                said += more
            threading.Thread(target=process.stdout.read, daemon=True).start()
            yield address[0], said
        finally:
            family = [process, *process.children(recursive=True)] if process.poll() is None else []
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.terminate()
            psutil.wait_procs(family, timeout=60)


def test_the_readmes_one_line_starts_the_course_from_a_git_url(uv_environment, page, tmp_path):
    [line] = re.findall(r"^uvx .*", (catalog.ROOT / "README.md").read_text(), re.MULTILINE)
    run("git", "clone", "--quiet", catalog.ROOT, tmp_path / "clone")
    words = shlex.split(line.replace("URL", (tmp_path / "clone").as_uri()), comments=True)
    cache = run(BIN / "uv", "cache", "dir", env=uv_environment).strip()
    environment = {name: value for name, value in uv_environment.items() if not name.startswith("XDG_")}
    environment |= {"HOME": str(tmp_path), "UV_CACHE_DIR": cache, "UV_PYTHON": sys._base_executable, "BROWSER": "true"}
    with started(BIN / words[0], *words[1:], env=environment, cwd=tmp_path) as (address, _):
        page.goto(address)
        page.get_by_text("Begin with").get_by_role("link").click()
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.insert_text(
            "\nimport importlib.metadata as m\nprint(m.version('fastapi'), '/src/' in hooklab.__file__, lab)"
        )
        page.keyboard.press("ControlOrMeta+Enter")
        [pinned] = re.findall(r"^fastapi==(\S+)", (catalog.ROOT / "requirements.txt").read_text(), re.MULTILINE)
        expect(page.locator(".jp-OutputArea").first).to_contain_text(f"{pinned} False <lab: wire", timeout=180_000)
    assert (tmp_path / "hooklab-course" / "00_start_here.ipynb").exists()


@pytest.fixture(scope="module")
def bundle(real_environment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    return run("make", "--silent", "bundle", f"DIR={folder}", cwd=catalog.ROOT, env=real_environment).split("\n")[-2]


@pytest.fixture
def offline(bundle, user_environment, tmp_path):
    """Where the bundle is unpacked, and an environment whose proxy and guard fail the test at any request."""
    (place := tmp_path / "mín mappe").mkdir()
    run("tar", "-xzf", bundle, "-C", place)
    kept = {name: value for name, value in user_environment.items() if not name.startswith(("PIP_", "UV_", "MAKE"))}
    kept |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_CACHE_DIR": "1", "UV_CACHE_DIR": str(tmp_path / "cache")}
    return {"cwd": place / "hooklab", "env": kept | {"PYTHON": sys._base_executable, "BROWSER": "true"}}


def test_a_bundle_installs_only_what_a_learner_needs_and_starts_with_no_network(offline, tmp_path):
    with started("make", "start", f"DIR={tmp_path / 'course'}", **offline) as (_, said):
        assert "Installing Airflow" in said and "pip will" not in said
    assert "Ready for the course." in run("make", "doctor", **offline)
    assert int(run("du", "-sk", ".venv", **offline).split()[0]) * 1024 <= 550e6
    assert not (offline["cwd"] / ".venv" / "bin" / "ruff").exists()
    assert "Making .venv" not in run("make", "install", **offline) and run(".venv/bin/ruff", "--version", **offline)
    assert run("make", "learner", **offline) == ""


def test_a_company_mirror_in_pips_configuration_is_the_only_source(offline, tmp_path):
    mirror = (offline["cwd"] / "wheels").rename(tmp_path / "mirror")
    for file in list(mirror.glob("*.whl")):
        (project := mirror / re.sub(r"[_.]+", "-", file.name.split("-")[0]).lower()).mkdir(exist_ok=True)
        shutil.move(file, project)

    class Mirror(SimpleHTTPRequestHandler):
        def send_head(self):
            is_known = self.headers["Authorization"] == "Basic dXNlcjpzM2NyZXQ="
            return super().send_head() if is_known else self.send_error(401)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Mirror, directory=mirror)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        (tmp_path / "pip.conf").write_text(f"[global]\nindex-url = http://user:s3cret@127.0.0.1:{server.server_port}")
        offline["env"] |= {"PIP_CONFIG_FILE": str(tmp_path / "pip.conf"), "no_proxy": "127.0.0.1"}
        said = run("make", "learner", **offline)
        server.shutdown()
    assert said.endswith("Installed\n") and "pip will" not in said and "s3cret" not in said
    assert "first-call" in run(".venv/bin/hooklab", "list", **offline)
