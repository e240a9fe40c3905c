"""The base hook fits every style of drill, in few lines and by its public names."""

import re

import pytest
from short_hooks import short_hook

from drill_bugs import covering, styles_of
from hooklab.checking.judge import judge_source
from hooklab.drills.drill import Drill
from hooklab.drills.exercise import DrillExercise

EVERY_STYLE, EVERY_PAIR = covering(1), covering(2)
FURTHER = [pytest.param(name, marks=pytest.mark.soak) for name in EVERY_PAIR if name not in EVERY_STYLE]


@pytest.mark.parametrize("name", EVERY_STYLE + FURTHER)
def test_a_short_hook_passes_the_drill(name, sandbox):
    verdict = judge_source(DrillExercise(name), short_hook(Drill(name)))
    assert verdict.status == "passed", f"{styles_of(Drill(name))}: {verdict.message}"


@pytest.mark.parametrize("level, most", [("core", 35), ("hard", 60)])
def test_it_is_short_and_uses_no_private_name(level, most):
    sources = [short_hook(Drill(f"{level}-{number}")) for number in range(150)]
    lengths = sorted(len(source.splitlines()) for source in sources)
    print(f"{level}: from {lengths[0]} to {lengths[-1]} lines, and {lengths[75]} in the middle")
    assert lengths[-1] <= most and not re.search(r"[ .]_\w", "".join(sources))
