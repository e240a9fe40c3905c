"""scripts/install.py and bundle.py, as far as they need no package. tests/e2e/test_packages.py has the rest."""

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


def test_uv_gets_pips_settings_by_pips_order_of_precedence():
    listing = r""":env:.cert='/etc/the company.pem'
download.index-url='https://download.example'
global.cert='/etc/other.pem'
global.extra-index-url='\nhttps://a.example\nhttps://b.example'
global.index-url='https://global.example'
global.no-index='false'
install.index-url='https://me:secret@install.example'"""
    options, variables = INSTALL["like_pip"](listing)
    assert "--no-index" not in options and "--no-index" in INSTALL["like_pip"](":env:.no-index='1'")[0]
    assert variables == {
        "SSL_CERT_FILE": "/etc/the company.pem",
        "UV_INDEX_URL": "https://me:secret@install.example",
        "UV_EXTRA_INDEX_URL": "https://a.example https://b.example",
    }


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
