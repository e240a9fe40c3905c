"""What lessons 13 and 15, and `hooklab new`, leave with a learner who edits files in JupyterLab."""

import subprocess
import sys
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

import kernels
from hooklab import scaffold
from lesson_cells import BUILD, INSTALL, LOOK, TEST, run, write_parcel_provider


@pytest.fixture
def kernel(user_environment, tmp_path):
    with kernels.started(tmp_path, user_environment) as started:
        yield started


def checkpoint(path, text):
    copy = path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint.py"
    copy.parent.mkdir(exist_ok=True)
    copy.write_text(text)


def code_in(wheel):
    with ZipFile(wheel) as archive:
        return sorted(name for name in archive.namelist() if ".dist-info/" not in name)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_lesson_15_ships_no_copy_and_no_old_wheel(kernel, tmp_path):
    project = tmp_path / "parcel-provider"
    write_parcel_provider(kernel)
    checkpoint(project / "parcel_provider" / "hooks.py", "old = True")
    assert run(kernel, "15", BUILD) == "'parcel_provider-0.1.0-py3-none-any.whl'"
    [wheel] = project.glob("dist/*.whl")
    assert code_in(wheel) == [f"parcel_provider/{name}.py" for name in ("__init__", "hooks", "operators", "triggers")]

    recipe = project / "pyproject.toml"
    right = recipe.read_text()
    recipe.write_text(right.replace('"0.1.0"', '"0.2.0'))
    said = run(kernel, "15", BUILD)
    assert said.startswith("RuntimeError: That failed:") and "TOMLDecodeError" in said and "\x1b" not in said
    for later in (LOOK, INSTALL, TEST):
        assert run(kernel, "15", later).startswith("AssertionError: The last build failed.")
    assert wheel.exists() and not (tmp_path / "installed").exists()

    recipe.write_text(right.replace("0.1.0", "0.2.0"))
    assert "parcel_provider-0.2.0.dist-info" in run(kernel, "15", BUILD, INSTALL)


@pytest.mark.e2e
def test_lesson_13s_suite_outlives_its_kernel(user_environment, tmp_path):
    mine = tmp_path / "weather-tests-1"
    mine.mkdir()
    (mine / "test_suite.py").write_text("mine")
    with kernels.started(tmp_path, user_environment) as kernel:
        run(
            kernel,
            "13",
            "hooklab.lesson",
            "def write",
            'write("',
            "def run_pytest",
            "as caught",
            "hook = WeatherHook()",
        )
        assert kernel.run("run_pytest('test_lvie.py')").endswith("ERROR: file or directory not found: test_lvie.py")
        run(kernel, "13", "def blank", "filters =", "def test_alert(hook, recorder)", "def try_hooks", "with_body =")
        run(kernel, "13", "keep_first_word(key=", "strict = ")
        kernel.run("write('dags/legacy.py', '')")
        token = kernel.run("print(lab.weather.token)")
        assert "weather-tests-2 holds" in run(kernel, "13", "copytree")
        assert "weather-tests-3 holds" in run(kernel, "13", "copytree")
    kept = tmp_path / "weather-tests-2"
    assert contents(mine) == {"test_suite.py": b"mine"}
    assert [name for name, data in contents(kept).items() if token.encode() in data] == []
    checkpoint(kept / "dags" / "legacy.py", "from airflow.sdk import DAG\nraise ImportError")
    environment = {name: value for name, value in user_environment.items() if not name.startswith("AIRFLOW")}
    environment["AIRFLOW_HOME"] = str(tmp_path / "home")
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=kept, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 and "2 passed" in done.stdout, done.stdout


def test_a_new_provider_neither_ships_nor_loads_a_copy(sandbox, tmp_path):
    from airflow.utils.file import list_py_file_paths

    project = tmp_path / "acme"
    scaffold.new(project)
    modules = sorted(str(path.relative_to(project)) for path in project.glob("acme/**/*.py"))
    for path in list(project.rglob("*.py")):
        checkpoint(path, path.read_text())
    (project / ".gitignore").unlink()
    [wheel] = WheelBuilder(str(project)).build(directory=str(tmp_path / "dist"), versions=["standard"])
    assert code_in(wheel) == modules
    assert list_py_file_paths(project / "dags") == [str(project / "dags" / "acme_load.py")]
