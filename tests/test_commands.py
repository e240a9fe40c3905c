import json

import pytest
import requests

import hooklab
from hooklab import catalog
from hooklab.authoring import source
from hooklab.errors import CourseError

SOLUTION = catalog.exercise("first-call").solution


def test_list(command):
    first = json.loads(command("list", "--json").stdout)[0]
    exercises = ["first-call", "temperature", "wind-speed", "coldest"]
    levels = dict.fromkeys(exercises, "core") | {"wind-speed": "warm-up"}
    assert first == {
        "lesson": "start-here",
        "notebook": "00_start_here.ipynb",
        "exercises": exercises,
        "levels": levels,
    }
    assert command("list").stdout.startswith("00  Start here\n")


def test_check_passes_a_file_as_windows_saves_it_and_records_progress(command, tmp_path):
    course = tmp_path / "mín mappe"
    command("start", course, "--no-lab")
    (course / "svår fil.py").write_text(f"# Tromsø\n{SOLUTION}", encoding="utf-8-sig", newline="\r\n")
    result = command("check", "first-call", "svår fil.py", cwd=course)
    assert (result.returncode, result.stdout, result.stderr) == (0, "✓ Passed.\n", "")
    assert "✓ first-call   ○ temperature" in command("progress", course).stdout
    assert ">1 of " in (course / "course-home.md").read_text()


@pytest.mark.parametrize(
    "content, said",
    [
        (b"def city_of(id:\n    pass\n", "Python cannot read the file: '(' was never closed.\nline 1: def city_of(id:"),
        (b"def city(id): pass\n", "does not define `city_of`"),
        (b"while True: pass\n", "so it was stopped"),
        (b"\x00", "Not yet."),
    ],
)
def test_check_says_not_yet(command, tmp_path, content, said):
    (tmp_path / "a.py").write_bytes(content)
    result = command("check", "first-call", "a.py")
    assert (result.returncode, result.stderr) == (1, "") and said in result.stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.py"]


@pytest.mark.parametrize(
    "words, said",
    [
        (["check", "frist-call", __file__], 'Did you mean "first-call"?'),
        (["check", "first-call", "missing.py"], "missing.py: No such file"),
        (["progress", "nowhere"], "There is no course folder"),
        (["reset", "05", "--", "elsewhere"], "Only `hooklab start` takes"),
        (["build", "99"], 'There is no lesson "99"'),
    ],
)
def test_wrong_usage(command, words, said):
    result = command(*words)
    assert result.returncode == 2 and said in result.stderr and len(result.stderr.splitlines()) == 1


def test_apis(served):
    keys = {"weather": ["url", "token"], "notion": ["url", "token"], "amplitude": ["url", "api_key", "secret_key"]}
    keys["billing"] = ["url", "token_url", "client_id", "client_secret"]
    assert {name: list(api) for name, api in served.items()} == keys
    url, client = served["weather"]["url"], requests.Session()
    assert url.startswith("http://127.0.0.1:")
    client.trust_env, client.headers["Authorization"] = False, f"Bearer {served['weather']['token']}"
    assert client.post(f"{url}/_practice/fail_next", json={"status": 503}).ok
    assert [client.get(f"{url}/v1/me").status_code for _ in "ab"] == [503, 200]


def test_check_passes_an_exported_notebook(command, tmp_path):
    cells = source.notebook(catalog.lesson("00"), solved=True).cells
    (tmp_path / "a.py").write_text("\n\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    result = command("check", "coldest", "a.py")
    assert (result.returncode, result.stderr) == (0, ""), result.stdout


def test_check_asks_for_utf_8(command, tmp_path):
    (tmp_path / "a.py").write_text(SOLUTION, encoding="utf-16")
    result = command("check", "first-call", "a.py")
    assert result.returncode == 2 and "Save it as UTF-8" in result.stderr


def test_progress_in_an_ascii_locale(command, user_environment, tmp_path):
    command("start", tmp_path / "course", "--no-lab")
    user_environment.update(LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
    result = command("progress", tmp_path / "course")
    assert (result.returncode, result.stderr) == (0, "") and "first-call" in result.stdout


@pytest.mark.parametrize("file", ["airflow.py", "requests.py", "airflow/__init__.py"])
def test_a_file_that_hides_a_package_is_named(command, tmp_path, monkeypatch, file):
    (path := tmp_path / "course" / file).parent.mkdir(parents=True)
    path.touch()
    doctor = command("doctor", tmp_path / "course")
    assert doctor.returncode == 1 and f"your {file}" in doctor.stdout
    monkeypatch.chdir(tmp_path / "course")
    with pytest.raises(CourseError, match=f"your {file} in place of"):
        hooklab.lesson("start-here")
