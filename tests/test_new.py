"""`hooklab new`, and the provider that it writes."""

import ast
import json
import re
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
import yaml

import hooklab_provider
from hooklab import cli, scaffold
from hooklab.scaffold import cassettes
from hooklab.scaffold.names import LONGEST, Names


def python(*words, **options):
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def new(sandbox, tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder. Returns its complaint, if it has one."""
    monkeypatch.chdir(tmp_path)

    def run(name):
        status, complaint = cli.main(["new", name]), capsys.readouterr().err
        assert status == (2 if complaint else 0)
        return complaint

    return run


@pytest.mark.e2e
def test_its_tests_pass_at_once_with_the_audit(command, user_environment, tmp_path):
    folder = tmp_path / "mín mappe" / "Acme-CRM"
    assert command("new", folder).returncode == 0
    report = python("-m", "pytest", "-rA", cwd=folder, env=user_environment)
    assert report.count("PASSED tests/test_provider.py::test_the_audit") == len(cassettes.JOBS)
    assert "SKIPPED" not in report


class TestInALesson:
    @pytest.mark.e2e
    def test_its_tests_pass_from_the_folder_above(self, kernel):
        kernel.run("import hooklab; lab = hooklab.lesson('start-here')")
        report = kernel.run("!hooklab new acme && pytest acme --color=no -k 'not export and not test_load'", limit=240)
        assert "7 passed" in report and "failed" not in report, report


def test_it_runs_with_nothing_of_ours(new, served, user_environment, tmp_path):
    new("acme")
    script = """if True:
        import runpy, sys, pytest, requests
        from airflow.sdk import ObjectStoragePath
        import hooklab.provider_info  # the course's entry point, which Airflow loads here in any case
        loaded = set(sys.modules)
        from acme.exceptions import IncompleteResult
        from acme.hooks.api import AcmeHook
        from acme.hooks.exports import export_invoices
        assert AcmeHook().test_connection() == (True, "Connected.")
        [task] = runpy.run_path("dags/acme_load.py")["dag"].tasks
        task.sqlite_file = "saved/{{ dag.dag_id }}.db"
        task.render_template_fields({"dag": task.dag})
        assert [task.execute({})["upserted"] for _ in range(2)] == [250, 0]
        requests.post(f"{sys.argv[1]}/_practice/cut_next_download", json={"quietly": True}).raise_for_status()
        with pytest.raises(IncompleteResult, match="arrived"):
            export_invoices(AcmeHook(), ObjectStoragePath("saved/cut.csv"))
        assert [name for name in set(sys.modules) - loaded if name.startswith("hooklab")] == []
    """
    billing = served["billing"]
    connection = {"host": billing["url"], "login": billing["client_id"], "password": billing["client_secret"]}
    environment = user_environment | {
        "AIRFLOW_HOME": str(tmp_path / "home"),
        "AIRFLOW_CONN_ACME_DEFAULT": json.dumps({"conn_type": "acme", **connection}),
        "no_proxy": "127.0.0.1",
    }
    python("-c", script, billing["url"], cwd="acme", env=environment)
    [saved] = Path("acme/saved").iterdir()
    with closing(sqlite3.connect(saved)) as database:
        assert (saved.name, *database.execute("SELECT count(*) FROM invoices").fetchone()) == ("acme_load.db", 250)
    assert [path for path in Path("acme/acme").rglob("*.py") if "hooklab" in path.read_text()] == []
    project = tomllib.loads(Path("acme/pyproject.toml").read_text())["project"]
    assert "hooklab" not in str([project["dependencies"], project["optional-dependencies"]])


def test_every_test_that_the_change_notes_break_is_marked(new, user_environment):
    new("acme")
    hook, tests = Path("acme/acme/hooks/api.py"), Path("acme/tests/test_provider.py").read_text()
    source = hook.read_text().replace("Credentials.bearer(secret)", 'Credentials({"X-Api-Key": secret})')
    hook.write_text(source.replace('"oauth/token"', '"connect/token"'))
    for cassette in Path("acme/tests/cassettes").iterdir():
        cassette.unlink()
    command = [sys.executable, "-m", "pytest", "--color=no"]
    report = subprocess.run(command, cwd="acme", env=user_environment, capture_output=True, text=True).stdout
    failed = set(re.findall(r"FAILED \S+::(\w+)", report))
    assert "test_a_password_alone_is_a_bearer_token" in failed
    assert failed <= set(re.findall(r"# CHANGE.*\ndef (\w+)", tests))


def test_its_base_class_is_the_providers(new):
    new("acme")
    for name in scaffold.BASE:
        ours = (Path(hooklab_provider.__file__).parent / name).read_text()
        assert Path("acme/acme", name).read_text() == ours.replace("hooklab_provider", "acme")
        assert not (scaffold.TEMPLATE / "your_provider" / name).exists()


@pytest.mark.parametrize("job", cassettes.JOBS)
def test_a_cassette_is_what_its_job_records(job):
    def steady(text):
        cassette = yaml.safe_load(text)
        for interaction in cassette["interactions"]:
            for name in ("Idempotency-Key", "User-Agent", "Accept-Encoding"):  # these vary by run or by machine
                interaction["request"]["headers"].pop(name, None)
        return cassette

    assert steady(cassettes.record(job)) == steady((cassettes.CASSETTES / f"{job}.yaml").read_text())


@pytest.mark.parametrize(
    "name, package, hook, conn_type",
    [
        ("Acme-CRM", "acme_crm", "AcmeCRMHook", "acme_crm"),
        ("acme provider", "acme_provider", "AcmeHook", "acme"),
        ("acme.io/", "acme_io", "AcmeIoHook", "acme_io"),
        ("your-api-provider", "your_api_provider", "YourApiHook", "your_api"),
    ],
)
def test_a_name_is_taken_as_people_type_it(new, name, package, hook, conn_type):
    assert not new(name)
    tree = ast.parse(Path(name, package, "hooks", "api.py").read_text())
    [found] = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    assert found.name == hook and f"conn_type = {conn_type!r}" in ast.unparse(found)


def test_ruff_passes_whatever_the_names_length(tmp_path):
    for length in range(1, LONGEST + 1):
        name = "az"[length % 2] * length
        scaffold.write(tmp_path / name, scaffold.files(Names.of(name)))
    python("-m", "ruff", "check", "--no-cache", cwd=tmp_path)
    python("-m", "ruff", "format", "--check", "--no-cache", cwd=tmp_path)


@pytest.mark.parametrize(
    "name, cause",
    [
        *((name, "cannot name a package") for name in ("3d", "café", "a'b", "class", "a" * (LONGEST + 1))),
        *((name, "is installed") for name in ("json", "Requests", "PyYAML", "apache-airflow", "hooklab-provider")),
        *((name, "has a connection type") for name in ("notion", "sqlite-provider", "generic")),
        ("tests", "A part of the new folder"),
    ],
)
def test_a_name_that_cannot_work_is_refused(new, name, cause, tmp_path):
    assert cause in new(f"parent/{name}")
    assert contents(tmp_path) == {}


def test_it_overwrites_nothing(new, tmp_path):
    Path("full").mkdir()
    Path("full/.hidden").write_text("mine")
    Path("file").write_text("mine")
    Path("link").symlink_to("nowhere")
    before = contents(tmp_path)
    for name in ("full", "file", "link"):
        assert "never overwritten" in new(name)
    assert "Not a directory" in new("file/acme")
    assert contents(tmp_path) == before


def test_an_empty_folder_is_filled_where_it_stands(new, monkeypatch):
    Path("acme").mkdir()
    monkeypatch.chdir("acme")
    assert not new(".")
    assert Path("acme/hooks/api.py").is_file()


@pytest.mark.parametrize("name", ["empty", "new/parents/acme"])
def test_a_failure_halfway_leaves_nothing(new, name, tmp_path, monkeypatch):
    Path("empty").mkdir()
    files = scaffold.files
    monkeypatch.setattr(scaffold, "files", lambda names: files(names) | {"x" * 300: ""})
    assert "File name too long" in new(name)
    assert contents(tmp_path) == {tmp_path / "empty": False}
