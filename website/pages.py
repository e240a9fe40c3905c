"""The site's pages, as Markdown, and its menu. The pages keep the clone's layout."""

import re
from collections.abc import Iterator

import lesson_page

from hooklab import catalog, notebooks, routes
from hooklab.catalog import ROOT
from hooklab.drills import texts as drill_texts
from hooklab.drills.drill import Drill

COURSE_HOME, SAMPLE_DRILL = "notebooks/course-home.md", "sample-drill.md"  # a learner's folder has the first too
DRILL = "core-7"


def menu() -> dict[str, str | list[str]]:
    core, *electives = routes.parts()
    manual = re.findall(r"^\| \[.*\]\((docs/.*?)\)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    return {
        "Home": "README.md",
        "Course home": COURSE_HOME,
        core.name: [*map(page_of, core.lessons), SAMPLE_DRILL],
        **{f"Elective: {part.name}": [*map(page_of, part.lessons)] for part in electives},
        "Look it up": ["notebooks/glossary.md", "notebooks/reference.md", "notebooks/python.md"],
        "Manual": [*dict.fromkeys(manual), "CHANGELOG.md"],
        "For your own project": found("audit/README.md", "provider/README.md", "provider/docs/*.md"),
    }


def in_order() -> list[str]:
    return [path for paths in menu().values() for path in ([paths] if isinstance(paths, str) else paths)]


def texts() -> dict[str, str]:
    """Every page, by its path. One that is not made here is a file of the clone."""
    made = {page_of(lesson): lesson_page.blocks(lesson) for lesson in catalog.lessons()}
    made |= {COURSE_HOME: course_home(), SAMPLE_DRILL: sample_drill()}
    return {
        path: "\n\n".join(made[path]) if path in made else (ROOT / path).read_text(encoding="utf-8-sig")
        for path in in_order()
    }


def page_of(lesson: catalog.Lesson) -> str:
    return f"notebooks/{lesson.folder.name}.md"


def found(*patterns: str) -> list[str]:
    return [path.relative_to(ROOT).as_posix() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def course_home() -> Iterator[str]:
    core, *electives = routes.parts()
    yield f"# Course home\n\n## {core.name}"
    yield from lessons_of(core)
    yield f"For a look at the final project, read [a sample drill](../{SAMPLE_DRILL})."
    yield "## Electives\n\nAfter the core, take the group that your work needs."
    for part in electives:
        yield f"### {part.name}"
        yield from lessons_of(part)
    yield "## Short routes\n\nWhere a route names sections, run the lesson's first cell and then only those."
    for route in routes.routes():
        yield f"### {route.name}\n\n{route.about} Allow {route.hours} hours."
        yield "\n".join(f"1. {instruction(step)}" for step in route.steps)


def lessons_of(part: routes.Part) -> Iterator[str]:
    yield f"{part.about} Allow {part.hours} hours." if part.hours else part.about
    yield "\n".join(f"- {link_to(lesson)}" for lesson in part.lessons)


def link_to(lesson: catalog.Lesson) -> str:
    return f"[{lesson.number} · {lesson.title}]({lesson.notebook.name})"


def instruction(step: routes.Step) -> str:
    lesson = catalog.lesson(step.lesson)
    page, titles = lesson.notebook.name, [lesson.exercise_titles[id] for id in step.exercises]
    only = ", ".join(f"“[{name}]({page}{notebooks.anchor(name)})”" for name in step.sections)
    passes = " and ".join(f"“[{name}]({page}{notebooks.anchor(f'Exercise: {name}')})”" for name in titles)
    return f"{link_to(lesson)}{only and ': only ' + only}.{passes and f' Pass {passes}.'}"


def sample_drill() -> Iterator[str]:
    drill = Drill(DRILL)
    yield "# A sample drill"
    yield (
        "A [drill](docs/drills.md) is the docs of an invented API, and a task: write its hook."
        f" This is what `hooklab drill {DRILL}` prints. Another number gives another API."
    )
    yield re.sub(r"^(?=#+ )", "#", drill_texts.docs_and_task(drill), flags=re.MULTILINE)  # each heading, one level down
    yield lesson_page.folded("Model answer", f"```python\n{drill_texts.solution(drill)}\n```")
