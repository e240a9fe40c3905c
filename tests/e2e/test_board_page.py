"""The class board on a projector."""

import random
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from hooklab import catalog
from hooklab.checking import progress
from hooklab.views import board as views
from hooklab.workspace.board import gather


def test_thirty_learners_fit_one_screen_and_a_dead_board_says_so(page, tmp_path):
    dice, ids = random.Random(1), [id for lesson in catalog.lessons() for id in lesson.exercise_ids]
    for number in range(30):
        (course := tmp_path / "room" / f"learner{number}").mkdir(parents=True)
        reached = ids.index("bearer-hook") + dice.choice([-4, -2, -1, 0, 0, 0, 1, 2, 4])
        for id in dice.sample(ids[:reached], 12):
            progress.record(course, id, True, "")
        for attempt in range(dice.randrange(5)):
            progress.record(course, ids[reached], False, "sends a Bearer token", str(attempt))
    board = gather(tmp_path / "room")
    (path := tmp_path / "board.html").write_text(views.page(board, refresh=600))
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(path.as_uri())
    page.screenshot(path=tmp_path / "board.png")
    expect(page.get_by_role("heading")).to_contain_text("Teach now: 05 bearer-hook, “sends a Bearer token”")
    expect(page.locator(".learner")).to_have_count(30)
    expect(page.locator(".learner.stuck").first).to_contain_text("0 min")
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [1280, 720]
    assert page.locator(".learner").first.evaluate("row => parseFloat(getComputedStyle(row).fontSize)") >= 20
    expect(page.get_by_text("This board is out of date")).to_be_hidden()
    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(hours=1))
    page.reload()
    expect(page.get_by_text("This board is out of date")).to_be_visible()
