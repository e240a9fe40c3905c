"""The home page, and the one progress file behind it."""

import html
import os
import re
import shutil

import pytest

import hooklab
from hooklab import catalog, notebooks, routes
from hooklab.checking import progress
from hooklab.errors import CourseError
from hooklab.workspace import folder, home_page, place

FIRST = catalog.lesson("00").notebook.name


@pytest.fixture
def course(tmp_path):
    folder.update(tmp_path / "mín mappe [1]")
    return tmp_path / "mín mappe [1]"


def drawn(course):
    home_page.write(course)
    return (course / home_page.PAGE).read_text()


def way_on(course):
    return re.search(r'(?:Begin|Go on) with <a href="([^"]+)"', drawn(course))[1]


def work_in(path):
    notebook = notebooks.load(path)
    notebook["cells"][1]["execution_count"] = 1
    path.write_text(notebooks.dumps(notebook))


def test_it_leads_to_where_the_learner_left_off(course):
    assert way_on(course) == FIRST and ">0 of " in drawn(course)
    progress.record(course, "temperature", False, "a point")
    assert way_on(course) == f"{FIRST}#Exercise:-How-cold-is-it?"
    progress.record(course, "temperature", True, "")
    assert way_on(course) == f"{FIRST}#Exercise:-Fix-a-404"
    for id in ("coldest", "wind-speed", "first-call"):
        progress.record(course, id, True, "")
    assert way_on(course) == "01_rest_basics.ipynb" and ">4 of " in drawn(course)
    progress.change(course, lambda mine: vars(mine).update(lesson="templates", opened="2999"))
    assert way_on(course) == "09_templates.ipynb"
    for id in (id for lesson in catalog.lessons() for id in lesson.main_ids):
        progress.record(course, id, True, "")
    assert "finished every lesson" in drawn(course)


def test_what_was_skipped_in_the_core_comes_before_an_elective(course):
    *earlier, last = routes.parts()[0].lessons
    for id in (id for lesson in (*earlier[1:], last) for id in lesson.main_ids):
        progress.record(course, id, True, "")
    assert way_on(course) == FIRST


def follow_link(course):
    """Do what the way on leads to: run the lesson's first cell, or pass the exercise. Returns the lesson's number."""
    notebook, _, heading = way_on(course).partition("#")
    lesson = catalog.lesson(notebook[:2])
    progress.record_lesson(course, lesson.name)
    asked = re.search(r'Pass “<a href="[^#]+#([^"]+)', drawn(course).partition("Your route")[0])
    ids = {notebooks.anchor(f"Exercise: {title}")[1:]: id for id, title in lesson.exercise_titles.items()}
    progress.record(course, ids[html.unescape(heading or (asked[1] if asked else next(iter(ids))))], True, "")
    return lesson.number


@pytest.mark.parametrize(
    "number, route", [*enumerate(routes.choices(), 1)], ids=lambda each: getattr(each, "name", None)
)
def test_one_link_leads_along_each_route_to_its_end(course, number, route):
    link = re.search(rf'href="#follow-(\d+)" title="Follow: {route.name}"', drawn(course))
    if number > 1:  # the core needs no choice
        home_page.choose_route(course, link[1])
    visited = []
    for done in range(len(route.exercises)):
        assert f"with {done} of {len(route.exercises)} exercises passed" in drawn(course)
        assert f"Your route: <b>{route.name}</b>" in drawn(course)
        visited.append(follow_link(course))
    assert list(dict.fromkeys(visited)) == [step.lesson for step in route.steps]
    assert set(progress.read(course / progress.FILENAME).exercises) == set(route.exercises)
    assert f"You have finished <b>{route.name}</b>" in drawn(course) and "Go on with" not in drawn(course)


def test_a_chosen_route_outlasts_a_look_elsewhere_until_it_is_done(course, command):
    number, route = len(routes.choices()), routes.choices()[-1]
    listed = command("route", course, "--choose", number).stdout
    assert f"{route.name}: 0 of {len(route.steps)} lessons done  <- your route" in listed
    progress.record_lesson(course, "sensors")
    assert way_on(course) == FIRST
    for id in route.exercises:
        progress.record(course, id, True, "")
    progress.record_lesson(course, "sensors")
    assert way_on(course) == "11_sensors.ipynb"
    with pytest.raises(CourseError, match=f"from 1 to {number}"):
        home_page.choose_route(course, "0")


def test_the_last_pass_of_a_step_points_back_to_the_home_page(course, sandbox, monkeypatch):
    monkeypatch.chdir(course)
    lab = hooklab.lesson("start-here")
    exec(catalog.exercise("first-call").solution, names := {})
    assert "Your route" not in lab.check("first-call", names["city_of"]).text
    home_page.choose_route(course, str(len(routes.choices())))
    assert "Your route needs no more exercises" in lab.check("first-call", names["city_of"]).text


def test_every_lesson_and_page_links_to_the_home_page():
    for lesson in catalog.lessons():
        cells = ["".join(cell["source"]) for cell in notebooks.load(lesson.notebook)["cells"]]
        assert all("](course-home.md)" in cell for cell in cells if cell.startswith((f"# {lesson.number}", "## Recap")))
    assert all("](course-home.md)" in page.read_text() for page in catalog.pages())


def test_a_tile_shows_the_other_copies_and_finds_a_new_exercise_there(course):
    mine, updated = course / FIRST, course / "00_start_here.new.ipynb"
    shutil.copy(mine, updated), shutil.copy(mine, course / "00_start_here.fresh.ipynb")
    mine.write_text(mine.read_text().replace("wind-speed", "not-there-yet"))
    page = drawn(course)
    assert way_on(course) == FIRST and f'"{FIRST}#Exercise:-How-cold' in page
    assert re.findall(r'Also: <a href="(.+?)".*?>(.+?)<', page) == [
        ("00_start_here.fresh.ipynb", "fresh copy"),
        (updated.name, "updated lesson"),
    ]
    assert re.search(r'href="00_start_here\.\w+\.ipynb#Exercise:-Fix-a-404', page)
    work_in(updated)
    os.utime(mine, (0, 0))
    assert way_on(course) == updated.name and f'title="{FIRST}">your other copy' in drawn(course)


def test_the_pictures_are_files_beside_the_notebooks(course):
    shown = re.findall(r"!\[[^]]+\]\((.+?)\)", "".join(lesson.source for lesson in catalog.lessons()[:5]))
    assert len(shown) >= 3 and all((course / path).read_bytes().startswith(b"\x89PNG") for path in shown)
    assert all(notebooks.state(path)[1] for path in course.glob("*.ipynb"))


def test_it_follows_a_notebook_that_was_moved_and_renamed(course):
    (course / "done så").mkdir()
    work_in((course / FIRST).rename(course / "done så" / "mine.ipynb"))
    assert way_on(course) == "done%20s%C3%A5/mine.ipynb"
    folder.update(course)
    assert way_on(course) == "done%20s%C3%A5/mine.ipynb" and f"Added {FIRST}" in drawn(course)


def test_news_stays_until_the_next_update_and_stays_text(course):
    (course / place.NEWS).write_text("2026-10-01\nKept <img src=x> *it* $a$")
    folder.update(course)
    page = drawn(course)
    assert "Kept &lt;img src=x&gt; *it* $a$" in page and "\n\n" not in page


def test_notes_in_the_page_are_kept_and_damaged_progress_is_named(course):
    notes = drawn(course) + "my notes"
    (course / home_page.PAGE).write_text(notes)
    (course / progress.FILENAME).write_text("{")
    assert "Your passes cannot be shown" in drawn(course)
    assert (course / "course-home.old.md").read_text() == notes


def test_passes_from_a_subfolder_join_the_course_s_but_not_another_course_s(course):
    (course / "old").mkdir()
    progress.record(course / "old", "coldest", True, "")
    folder.update(course / "a colleague")
    progress.record(course / "a colleague", "temperature", True, "")
    folder.update(course)
    assert list(progress.read(course / progress.FILENAME).exercises) == ["coldest"]


@pytest.mark.parametrize("then", ["nothing", "rename", "chdir"])
def test_one_course_has_one_progress_file(course, sandbox, monkeypatch, tmp_path, then):
    (course / "mine").mkdir()
    for name in (FIRST, "glossary.md", "reference.md"):
        shutil.move(course / name, course / "mine")
    monkeypatch.chdir(course / "mine")
    lab = hooklab.lesson("start-here")
    exec(catalog.exercise("temperature").solution, names := {})
    if then == "rename":
        course = course.rename(tmp_path / "renamed")
    elif then == "chdir":
        os.chdir(tmp_path)
    assert "Passed." in lab.check("temperature", names["temperature"]).text
    assert list(tmp_path.rglob(progress.FILENAME)) == [course / progress.FILENAME]
    assert progress.read(course / progress.FILENAME).lesson == "start-here"
    assert lab.progress().text.startswith("Still open in this lesson: 3 of 4 exercises.\n○ Which city? (core)\n○ Fix")


def test_a_result_that_is_saved_outside_the_course_says_so(lab):
    assert "outside your course folder" in lab.check("temperature", lambda station: 0).text
