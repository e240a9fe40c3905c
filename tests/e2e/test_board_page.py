"""The class board on a projector. Each test leaves a picture of it, as board.png in its temporary folder."""

import random
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from playwright.sync_api import expect

from hooklab import board, catalog
from hooklab.checking import progress

GIVEN = ["maria", "oluwaseun", "jean-baptiste", "wei", "aleksandra", "mohammed"]
FAMILY = ["garcia-lopez", "gonzalez-lopez", "van-der-westhuizen", "li", "venkataraghavan-subramaniam"]
NAMES = [f"{given}.{family}" for given in GIVEN for family in FAMILY]
ROOMS = {  # what the learners are on, from the commonest down; a number is a lesson that they only read
    "spread": ["bearer-hook"] * 7
    + ["retry-loop", "diagnose-connection", "amplitude-event", "notion-rows", "two-hooks", "missing-token"] * 2
    + ["core-4821", "core-907", "hard-49", "core-1130", "core-77", "03", "04", "06", "07", "08", "08"],
    "90 minutes": ["bearer-hook"] * 17
    + ["05"] * 5
    + ["missing-token"] * 3
    + ["04", "04", "first-call", "first-call", ""],
}
SURVEY = """() => {
    const all = [...document.body.querySelectorAll(":not(script)")].filter(each => each.checkVisibility());
    const isCut = each => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 4;
    return {
        smallest: Math.min(...all.map(each => parseFloat(getComputedStyle(each).fontSize))),
        cut: all.filter(isCut).map(each => each.innerText),
        size: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
    };
}"""


def work(course, on, dice):
    """Pass what comes before an exercise in its lesson, and then fail it a few times, or pass it."""
    course.mkdir(parents=True)
    progress.change(course, lambda mine: None)
    if not on:
        return
    id = progress.counts_for(on)
    lesson = next(each for each in catalog.lessons() if id == each.number or id in each.exercise_ids)
    with time_machine.travel(datetime.now(UTC) - timedelta(minutes=dice.randrange(2, 25))):
        progress.record_lesson(course, lesson.name)
        if id != lesson.number:
            for earlier in lesson.exercise_ids[: lesson.exercise_ids.index(id)]:
                progress.record(course, earlier, True, "")
            point = "sends a Bearer token" if id == "bearer-hook" else "reads every page of a long list"
            for attempt in range(failures := dice.choice([0, 1, 1, 2, 2, 4])):
                progress.record(course, on, False, point, str(attempt))
            if not failures:
                progress.record(course, on, True, "")


@pytest.mark.parametrize("room", ROOMS)
def test_thirty_learners_can_be_read_on_one_screen_and_a_dead_board_says_so(page, tmp_path, room):
    dice = random.Random(1)
    for name, on in zip(dice.sample(NAMES, 30), ROOMS[room], strict=True):
        work(tmp_path / "room" / name, on, dice)
    (path := tmp_path / "board.html").write_text(board.page.draw(board.gather(tmp_path / "room"), refresh=600))
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(path.as_uri())
    page.screenshot(path=tmp_path / "board.png")
    expect(page.locator("h1")).to_contain_text("05 bearer-hook, “sends a Bearer token”")
    assert sorted(page.locator(".name").all_inner_texts()) == sorted(NAMES)
    groups = list(dict.fromkeys(page.locator("h2").all_inner_texts()))
    assert groups == (["03", "04", "05", "06", "07", "08", "Drill"] if room == "spread" else ["", "00", "04", "05"])
    expect(page.locator(".learner.stuck").first).to_contain_text(" min")
    found = page.evaluate(SURVEY)
    assert found["smallest"] >= 14 and found["cut"] == [] and found["size"] == [1280, 720], found
    expect(page.get_by_text("This board is out of date")).to_be_hidden()
    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(hours=1))
    page.reload()
    expect(page.get_by_text("This board is out of date")).to_be_visible()
