"""The pages beside the notebooks, and the docs: their code runs, and their links lead somewhere."""

import re

import pytest

from hooklab import catalog
from hooklab.checking.judge import judge_source

SKELETON, TEMPLATING = re.findall(r"```python\n(.*?)```", (catalog.ROOT / "notebooks/reference.md").read_text(), re.S)
PAGES = [
    path
    for place in ("", "docs/", "provider/", "notebooks/", "lessons/*/")
    for path in catalog.ROOT.glob(f"{place}*.md")
]


def test_the_skeleton_is_a_right_hook(sandbox):
    verdict = judge_source(catalog.exercise("bearer-hook"), SKELETON + "TokenHook = MyHook")
    assert verdict.status == "passed", verdict.message


def test_the_templating_patterns_keep_text_as_text(t):
    name = 'O\'Fallon "$(echo x)" &a=#  ø'
    t.connection("parcels", conn_type="sqlite", host=str(t.folder / "parcels.db"))
    tasks = t.run(t.dag(lambda: exec(TEMPLATING, {}), params={"name": name})[0]).tasks
    assert (tasks["shell"].value, tasks["sql"].value) == (f"Parcel for {name}", [(name,)])
    assert {"city": name} in [sent.request.query for sent in t.wire] and t.weather.alerts["1"]["note"] == name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(catalog.ROOT)))
def test_links(page):
    base = catalog.ROOT / "notebooks" if page.name == "lesson.md" else page.parent
    targets = re.findall(r"\]\((?!https?:|#)([\w./-]+)[^)]*\)", page.read_text())
    assert [target for target in targets if not (base / target).exists()] == []
