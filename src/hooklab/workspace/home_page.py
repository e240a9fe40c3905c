"""The learner's home page: their route and their passes, drawn from their folder as it is now."""

from contextlib import suppress
from pathlib import Path

from hooklab import catalog, notebooks, routes
from hooklab.checking import progress
from hooklab.errors import CourseError
from hooklab.files import unused, write_whole
from hooklab.views.view import render
from hooklab.workspace import pages, place, position
from hooklab.workspace.tiles import tiles

PAGE = catalog.HOME_PAGE.name


def write(folder: Path) -> None:
    """Draw the page again. If someone has written in the old one, it is kept."""
    path, text = folder / PAGE, pages.sealed(_text(folder))
    if not path.exists() or path.read_bytes() != text.encode():
        has_notes = path.exists() and not pages.state(path)[1]
        write_whole(path, text, keep_old_as=unused(path.with_suffix(".old.md")) if has_notes else None)


def refresh(folder: Path) -> None:
    """Draw a course's page again if that can be done, for an editor that only shows the file."""
    if place.is_top(folder):
        with suppress(OSError):
            write(folder)


def choose_route(folder: Path, number: str) -> None:
    """Remember the route that has this number on the page, counting from 1."""
    names = {str(at): route.name for at, route in enumerate(routes.choices(), 1)}
    if number not in names:
        raise CourseError(f"There is no route {number!r:.40}. Choose a number from 1 to {len(names)}.")
    if notice := progress.change(folder, lambda mine: setattr(mine, "route", names[number])):
        raise CourseError(notice)
    refresh(folder)


def _text(folder: Path) -> str:
    mine, short_routes, troubles = progress.Progress(), [], []
    parts = [routes.Part("The course", catalog.lessons())]
    try:
        mine = progress.read(folder / progress.FILENAME)
    except (CourseError, OSError) as error:
        troubles.append(f"Your passes cannot be shown. {error}")
    try:
        parts, short_routes = routes.parts(), routes.routes()
    except CourseError as error:
        troubles.append(str(error))
    shown = tiles(folder, mine)
    choices = [part.route for part in parts] + short_routes
    for choice in choices:
        choice.steps = [step for step in choice.steps if step.lesson in shown]
    route = position.route_of(mine, choices)
    step = position.next_step(mine, route)
    told = (folder / place.NEWS).read_text("utf-8", "replace") if (folder / place.NEWS).exists() else ""
    day, *news = told.split("\n")
    return render(
        "home.html",
        mine=mine,
        tiles=shown,
        choices=choices,
        parts=choices[: len(parts)],
        short_routes=short_routes,
        route=route,
        step=step,
        exercise=position.next_exercise(mine, step) if step else "",
        updated_pages=sorted(path.name for page in catalog.pages() for path in folder.glob(f"{page.stem}.new*.md")),
        day=day,
        news=news,
        troubles=troubles,
        anchor=notebooks.anchor,
    )
