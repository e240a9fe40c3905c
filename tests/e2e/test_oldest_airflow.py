"""A project from `hooklab new`, on the oldest Airflow that it allows."""

import json
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from hooklab import catalog, scaffold

UV = Path(sys.executable).with_name("uv")
INSTALL = runpy.run_path(str(catalog.ROOT / "scripts" / "install.py"))
RELEASED = "2025-09-27"  # Airflow 3.1.0, which cannot be imported beside today's structlog
LOADED = """
import json
from airflow.api_fastapi.core_api.services.ui.connections import HookMetaService
from airflow.sdk import Connection

[form] = [form for form in HookMetaService.hook_meta_data() if form.connection_type == "acme_crm"]
hook = Connection(conn_id="acme", conn_type="acme_crm").get_hook()
print(json.dumps(form.model_dump(mode="json") | {"hook": type(hook).__name__}))
"""

pytestmark = [pytest.mark.soak, pytest.mark.xdist_group("installs")]


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def lower_bounds(project):
    """Each dependency on Airflow, its providers or msgspec, pinned to the oldest version that is allowed."""
    metadata = tomllib.loads((project / "pyproject.toml").read_text())["project"]
    needs = metadata["dependencies"] + metadata["optional-dependencies"]["test"]
    return [need.replace(">=", "==") for need in needs if re.match("apache-airflow|msgspec", need)]


def assert_it_loads(bin, **options):
    listed = run(bin / "airflow", "providers", "list", "-o", "json", **options)
    assert "acme-crm" in [provider["package_name"] for provider in json.loads(listed.splitlines()[-1])]

    form = json.loads(run(bin / "python", "-c", LOADED, **options).splitlines()[-1])
    assert (form["hook"], form["hook_name"]) == ("AcmeCrmHook", "Acme Crm")
    assert form["standard_fields"]["login"]["title"] == "Client id" and form["standard_fields"]["port"]["hidden"]
    assert set(form["extra_fields"]) == {"oauth_endpoint", "scope", "audience", "oauth_in_form", "timeout"}
    assert "boolean" in form["extra_fields"]["oauth_in_form"]["schema"]["type"]


def test_a_new_project_works_at_its_lower_bounds(real_environment, user_environment, tmp_path):
    scaffold.new(project := tmp_path / "acme-crm")
    bin = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", bin.parent)
    source, variables = INSTALL["like_pip"](INSTALL["pip_settings"](sys.executable, real_environment))

    def install(*words):
        run(UV, "pip", "install", "--python", bin / "python", *source, *words, env=real_environment | variables)

    # The bounds must be what that Airflow came with, but for common-compat, whose `sdk` module is younger.
    bounds = lower_bounds(project)
    of_its_day = [bound for bound in bounds if "common-compat" not in bound]
    install("--exclude-newer", RELEASED, *of_its_day, "wtforms")  # without WTForms, 3.1.0 shows no provider's form
    install(*bounds, f"{project}[test]", catalog.ROOT / "audit")

    kept = {name: value for name, value in user_environment.items() if not name.startswith("AIRFLOW")}
    assert_it_loads(bin, env=kept | {"AIRFLOW_HOME": str(tmp_path / "home")}, cwd=tmp_path)
    report = run(bin / "pytest", "-rA", env=user_environment, cwd=project)
    assert "PASSED tests/test_provider.py::test_the_audit" in report and "SKIPPED" not in report
