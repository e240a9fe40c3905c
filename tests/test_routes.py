"""Every route of the home page, and every agenda of docs/workshops.md, runs as it is written."""

import re

import pytest

import kernels
from hooklab import catalog, routes
from hooklab.authoring import source, timing
from hooklab.lab import order

AGENDAS = (catalog.ROOT / "docs" / "workshops.md").read_text().partition("## Agendas")[2].partition("\n## ")[0]
SLOTS = re.findall(r"\| \d+:\d\d \| (\d\d)\b([^|]*)\|([^|]*)(?=\|)", AGENDAS)
STEPS = [
    *(step for route in routes.routes() for step in route.steps),
    *(routes.Step(at, re.findall("`(.+?)`", ids), re.findall("“(.+?)”", named)) for at, named, ids in SLOTS),
]
IN_PART = {f"{step.lesson}: {', '.join(step.sections)}": step for step in STEPS if step.sections}


def cells_of(step):
    """The lesson's first code cell, and then the named sections or its whole core, with the named exercises solved."""
    chosen, section, found, begun = [], "", set(), False
    cells = source.notebook(catalog.lesson(step.lesson), solved=True).cells
    for cell in source.core(cells):
        is_code = cell.cell_type == "code"
        headings = [] if is_code else re.findall(r"^## (.*)", cell.source, re.MULTILINE)
        section = headings[-1].replace("`", "") if headings else section
        found.add(section)
        if "exercise" in cell.metadata.get("tags", []):
            chosen += [cell] * any(f'lab.check("{id}"' in cell.source for id in step.exercises)
        elif section in step.sections or not step.sections or not begun:
            chosen.append(cell)
        begun |= is_code
    assert set(step.sections) <= found
    assert sum("exercise" in cell.metadata.get("tags", []) for cell in chosen) == len(step.exercises), step
    return chosen


def test_every_step_names_what_exists_and_the_agendas_cover_every_lesson():
    """A step that takes a whole lesson is run by that lesson's own tests, with and without its solutions."""
    assert all(cells_of(step) for step in {repr(step): step for step in STEPS}.values())
    assert {at for at, _, _ in SLOTS} == {lesson.number for lesson in catalog.lessons()}
    assert len(SLOTS) == len(re.findall(r"\| \d+:\d\d \| \d\d", AGENDAS))
    assert all("“" in named for _, named, _ in SLOTS if named.strip()), "Name a lesson's sections in “quotes”"


@pytest.mark.e2e
@pytest.mark.parametrize("step", IN_PART.values(), ids=IN_PART)
def test_sections_need_no_skipped_cell_and_show_what_their_text_says(step, tmp_path, user_environment):
    with kernels.started(tmp_path, user_environment) as kernel:
        for cell in cells_of(step):
            if cell.cell_type == "code":
                shown = kernel.run(cell.source, cell_id=cell.id)
                assert order.HEADING not in shown, f"{cell.source}\n{shown}"
                assert "✓ Passed." in shown or "exercise" not in cell.metadata.get("tags", []), shown


def hours(steps):
    times = [timing.minutes(cells_of(step), list(map(catalog.exercise, step.exercises))) for step in steps]
    least, most = (round(sum(minutes) / 60) for minutes in zip(*times, strict=True))
    return f"{least} to {most}"


@pytest.mark.parametrize("route", routes.routes(), ids=lambda route: route.name)
def test_a_route_takes_as_long_as_it_says(route):
    assert route.hours == hours(route.steps)


@pytest.mark.parametrize("part", routes.parts(), ids=lambda part: part.name)
def test_a_part_takes_as_long_as_it_says(part):
    assert part.hours == hours([routes.Step(lesson.number, lesson.main_ids) for lesson in part.lessons])
