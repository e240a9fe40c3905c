"""The provider and the course, installed the way other people would."""

import json
import os
import subprocess
import sys

import psutil
import pytest

from hooklab import catalog

PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture
def install(real_environment, tmp_path):
    """Make a virtual environment, and install into it at the pinned versions. Returns its bin folder."""

    def into(name, *requirements):
        run(sys.executable, "-m", "venv", "--without-pip", tmp_path / name)
        pip = [sys.executable, *PIP, "--python", tmp_path / name / "bin" / "python", "install", "--no-compile"]
        run(*pip, "--constraint", catalog.ROOT / "requirements.txt", *requirements, env=real_environment, cwd=tmp_path)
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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_course_runs_outside_the_checkout(source, install, user_environment, tmp_path):
    if source == "wheel":
        bin = install("course", wheel(catalog.ROOT, tmp_path / "dist"))
    else:
        run("git", "clone", "--quiet", catalog.ROOT, tmp_path / "clone")
        bin = install("course", f"git+{(tmp_path / 'clone').as_uri()}")
    course = tmp_path / "mín mappe"
    run(bin / "hooklab", "start", course, "--no-lab", env=user_environment, cwd=tmp_path)
    assert sorted(path.name for path in course.glob("*.ipynb")) == [each.notebook.name for each in catalog.lessons()]
    assert str(catalog.ROOT) not in run(bin / "python", "-c", "import hooklab.catalog as c; print(c.ROOT)", cwd=course)
    # Every notebook from the wheel. A git install builds that same wheel, so the first and last will do.
    names = sorted(course.glob("*.ipynb"))
    for notebook in names if source == "wheel" else (names[0], names[-1]):
        run(bin / "jupyter-execute", "--inplace", "--timeout=300", notebook, env=user_environment, cwd=course)
        assert "Not attempted" in notebook.read_text()

    if source == "wheel":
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


def test_a_bundle_installs_and_starts_with_no_network(real_environment, user_environment, tmp_path):
    bundle = run("make", "--silent", "bundle", f"DIR={tmp_path}", cwd=catalog.ROOT, env=real_environment).split("\n")[
        -2
    ]
    (place := tmp_path / "mín mappe").mkdir()
    run("tar", "-xzf", bundle, "-C", place)
    # This environment's proxy and guard fail the test at any request. pip also loses its settings and its cache.
    offline = {name: value for name, value in user_environment.items() if not name.startswith(("PIP_", "MAKE"))}
    offline |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_CACHE_DIR": "1", "PYTHON": sys._base_executable}
    line, options = (
        ["make", "start", f"DIR={place / 'course'}"],
        {"cwd": place / "hooklab", "env": offline | {"BROWSER": "true"}},
    )
    with subprocess.Popen(line, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options) as make:
        said = []
        for text in make.stderr:
            said.append(text)
            if "is running at" in text:
                for child in psutil.Process(make.pid).children(recursive=True):
                    child.terminate()
    assert "is running at" in "".join(said), said
    assert "Ready for the course." in run("make", "doctor", **options)
