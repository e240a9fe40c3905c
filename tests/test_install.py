"""scripts/install.py and bundle.py, as far as they need no package. tests/e2e/test_packages.py has the rest."""

import json
import os
import runpy
import shutil
import subprocess
import sys

import pytest

from hooklab import catalog

INSTALL = runpy.run_path(str(catalog.ROOT / "scripts" / "install.py"))


def test_the_learners_pins_are_among_the_tested_ones():
    learner, everything = (
        {line.partition(" ;")[0] for line in (catalog.ROOT / INSTALL[name]).read_text().splitlines()}
        for name in ("LEARNER", "EVERYTHING")
    )
    assert learner < everything and not any(pin.startswith(("ruff=", "mypy=", "playwright=")) for pin in learner)


@pytest.fixture
def for_uv(tmp_path, monkeypatch):
    """Gives uv's options and variables, for a user's pip.conf and some variables, as the real pip reads them."""
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "a_user"))
    monkeypatch.setenv("XDG_CONFIG_DIRS", str(tmp_path / "the_system"))

    def read(user="", system="", **variables):
        for folder, text in (("a_user", user), ("the_system", system)):
            (tmp_path / folder / "pip").mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / "pip" / "pip.conf").write_text(text)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return INSTALL["like_pip"](INSTALL["pip_settings"](sys.executable))

    return read


def test_uv_gets_pips_settings_by_pips_order_of_precedence(for_uv, tmp_path):
    system = "[global]\ntrusted-host = system.example\nretries = 9"
    user = """[global]
quiet = 1
cert = /etc/other.pem
extra-index-url =
    https://a.example
    https://b.example
index-url = https://global.example
no-index = false
trusted-host = user.example
default-timeout = 90.5
[install]
index-url = https://me:secret@install.example
[download]
index-url = https://download.example"""
    options, variables = for_uv(user, system, PIP_CERT="~/the company.pem", PIP_INDEX_URL="")
    expected = {
        "SSL_CERT_FILE": f"{tmp_path}/the company.pem",
        "UV_INDEX_URL": "https://me:secret@install.example",
        "UV_EXTRA_INDEX_URL": "https://a.example https://b.example",
        "UV_INSECURE_HOST": "user.example",
        "UV_HTTP_TIMEOUT": "91",
        "UV_HTTP_RETRIES": "9",
    }
    assert {name: variables.get(name) for name in expected} == expected
    assert "--no-index" not in options and "secret" not in str(options)


@pytest.mark.parametrize(
    "provider, no_input, expected",
    [("auto", "n", "subprocess"), ("auto", "y", None), ("subprocess", "y", "subprocess"), ("import", "n", None)],
)
def test_uv_accepts_what_pip_accepts(for_uv, provider, no_input, expected):
    settings = f"[global]\nno-index = y\ntimeout = 0.5\nkeyring-provider = {provider}\nno-input = {no_input}"
    options, variables = for_uv(settings)
    assert "--no-index" in options and variables.get("UV_KEYRING_PROVIDER") == expected
    uv = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--dry-run", "--python", sys.executable]
    done = subprocess.run([*uv, *options, "pip"], env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(catalog.ROOT / "scripts", tmp_path / "scripts")
    for name in ("Makefile", "pyproject.toml", INSTALL["LEARNER"], INSTALL["EVERYTHING"], "src/hooklab/doctor.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(catalog.ROOT / name, tmp_path / name)
    return tmp_path


def test_a_named_python_replaces_anothers_venv_and_pip_tries_what_uv_cannot(clone, user_environment):
    theirs = runpy.run_path(str(clone / "scripts" / "install.py"))
    theirs["PYTHON"].parent.mkdir(parents=True)
    theirs["PYTHON"].touch()
    theirs["STAMP"].write_text(theirs["stamp"](INSTALL["EVERYTHING"]))
    environment = {name: value for name, value in user_environment.items() if not name.startswith(("MAKE", "PYTHON"))}

    def make(*words):
        options = {"cwd": clone, "env": environment | {"PIP_NO_INDEX": "1"}, "capture_output": True, "text": True}
        return subprocess.run(["make", "learner", *words], **options)

    assert make().stdout == ""
    theirs["STAMP"].write_text(f"older-pins {clone}")
    theirs["PYTHON"].write_text("#!/bin/sh\nexit 1")
    theirs["PYTHON"].chmod(0o755)
    assert make().returncode and theirs["PYTHON"].read_text().endswith("exit 1"), "A failed update removed .venv"
    done = make(f"PYTHON={sys.executable}")
    assert theirs["PYTHON"].samefile(sys.executable) and "so pip will" in done.stdout
    assert "pip could not install the pinned packages" in done.stderr and not theirs["STAMP"].exists()


def test_a_bundle_refuses_to_leave_out_an_untracked_lesson(clone):
    subprocess.run(["git", "init", "--quiet"], cwd=clone, check=True)
    (clone / "lessons" / "20_new").mkdir(parents=True)
    (clone / "lessons" / "20_new" / "lesson.md").touch()
    done = subprocess.run([sys.executable, "scripts/bundle.py", "dist"], cwd=clone, capture_output=True, text=True)
    assert done.returncode == 1 and "lessons/20_new/lesson.md" in done.stderr


@pytest.fixture
def container(tmp_path, user_environment):
    """Runs shell commands in a clone whose install is done. With none, it runs the dev container's set-up command."""
    config = json.loads((catalog.ROOT / ".devcontainer" / "devcontainer.json").read_text())
    shutil.copy(catalog.ROOT / ".gitignore", tmp_path)
    (tmp_path / "Makefile").write_text(f"learner:\n\tmkdir -p .venv/bin && cp {sys.prefix}/bin/hooklab .venv/bin\n")
    environment = {name: value for name, value in user_environment.items() if not name.startswith(("GIT_", "MAKE"))}

    def shell(command=config["postCreateCommand"]):
        return subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, check=True)

    shell("git init && git add Makefile .gitignore && mkdir my-course && echo mine > my-course/notes.txt")
    return shell


def test_the_dev_container_keeps_old_and_new_work_through_git_clean_and_a_rebuild(container, tmp_path):
    container()
    notebook = next((tmp_path / "my-course").glob("00_*.ipynb"))
    notebook.write_text(edited := notebook.read_text().replace("import hooklab", "import hooklab  # mine"))
    (tmp_path / "litter.txt").touch()
    container("git clean -xdf && git clean -Xdf && git clean -xdf my-course; (cd my-course && git clean -xdf); true")
    assert not (tmp_path / "litter.txt").exists() and notebook.exists()
    container()
    assert notebook.read_text() == edited and (tmp_path / "my-course" / "notes.txt").read_text() == "mine\n"


def test_the_dev_container_leaves_a_learners_own_repository_usable(container):
    container("git init my-course")
    container()
    assert b"notes.txt" in container("git -C my-course status --short").stdout
