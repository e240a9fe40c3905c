"""Finds the lessons and their exercises. The only module that knows where the content lives."""

from __future__ import annotations

import difflib
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from hooklab import drill_names
from hooklab.errors import CourseError

if TYPE_CHECKING:
    from hooklab.checking.exercise import Exercise, Level

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parents[1]  # a wheel, or a checkout
RECORD_TO = "HOOKLAB_RECORD_TO"  # set during a build; unless empty, the file into which the lesson records
EXERCISE_LINE = re.compile(r"^```\{(?P<kind>exercise|warm-up)\} +(?P<id>\S+)\n```$", re.MULTILINE)
RECAP, GOING_DEEPER, COMMON_ERRORS = "## Recap", "## Going deeper", "## Common errors"
HOME_PAGE = ROOT / "notebooks" / "course-home.md"  # for readers; a learner's folder gets its own
PICTURES = ROOT / "notebooks" / "course-pictures"


@dataclass(frozen=True)
class Lesson:
    folder: Path  # lessons/NN_some_name

    @property
    def number(self) -> str:
        return self.folder.name[:2]

    @property
    def name(self) -> str:
        return self.folder.name[3:].replace("_", "-")

    @cached_property
    def source(self) -> str:
        return (self.folder / "lesson.md").read_text(encoding="utf-8-sig")

    @property
    def title(self) -> str:
        """The first heading, without its number."""
        return self.source.lstrip().partition("\n")[0].removeprefix(f"# {self.number} · ")

    @cached_property
    def exercise_ids(self) -> list[str]:
        return [found["id"] for found in EXERCISE_LINE.finditer(self.source)]

    @cached_property
    def levels(self) -> dict[str, Level]:
        """Each exercise's level. One that comes after the recap is a stretch exercise."""
        core = self.source.partition(f"\n{RECAP}\n")[0]
        levels: dict[str, Level] = dict.fromkeys(self.exercise_ids, "stretch")
        for found in EXERCISE_LINE.finditer(core):
            levels[found["id"]] = "warm-up" if found["kind"] == "warm-up" else "core"
        return levels

    @property
    def main_ids(self) -> list[str]:
        """The exercises that finish the lesson: all but the stretch ones."""
        return [id for id, level in self.levels.items() if level != "stretch"]

    @property
    def stretch_ids(self) -> list[str]:
        return [id for id, level in self.levels.items() if level == "stretch"]

    @cached_property
    def has_drills(self) -> bool:
        return "lab.drill(" in self.source

    @cached_property
    def exercise_titles(self) -> dict[str, str]:
        return {id: self.exercise(id).title for id in self.exercise_ids}

    @property
    def notebook(self) -> Path:
        return ROOT / "notebooks" / f"{self.folder.name}.ipynb"

    @property
    def cassette(self) -> Path:
        return ROOT / "fixtures" / "cassettes" / f"{self.folder.name}.yaml"

    def exercise(self, id: str) -> Exercise:
        """Load exercises/<id>/. `exercises` becomes a package, so that its checks can share a helper."""
        from hooklab.checking import Exercise

        package = sys.modules.setdefault(f"exercises_{self.number}", ModuleType(f"exercises_{self.number}"))
        package.__path__ = [str(self.folder / "exercises")]
        return Exercise(id, self.folder / "exercises" / id.replace("-", "_"), package.__name__)

    def fault(self, others: Iterable[Lesson]) -> str:
        """Why this is only a draft, if it is one."""
        try:
            if not self.source.lstrip().startswith("# ") or "```{code-cell}" not in self.source:
                return "its lesson.md needs a title and a code cell."
            if len(self.exercise_titles) < len(self.exercise_ids):
                return "it holds one exercise twice."
        except (CourseError, OSError, UnicodeError) as error:
            return str(error)
        for other in others:
            if self.number == other.number or self.name == other.name:
                return f"{other.folder.name} has the same number or name."
            if shared := set(self.exercise_ids) & set(other.exercise_ids):
                return f"{other.folder.name} also has an exercise with the id {min(shared)}."
        return ""


@cache
def _survey() -> tuple[list[Lesson], dict[Lesson, str]]:
    """The usable lessons, and why each draft is one. Of two lessons that clash, the one that has been built stays."""
    found = [Lesson(source.parent) for source in sorted(ROOT.glob("lessons/[0-9][0-9]_*/lesson.md"))]
    whole: list[Lesson] = []
    faults = {}
    for each in sorted(found, key=lambda each: not each.notebook.exists()):
        if fault := each.fault(whole):
            faults[each] = f"{each.folder.name}: {fault}"
        else:
            whole.append(each)
    return sorted(whole, key=lambda each: each.number), faults


def lessons() -> list[Lesson]:
    """Every lesson but the drafts, in order."""
    return _survey()[0]


def drafts() -> list[str]:
    """Each lesson that cannot be used yet, and why."""
    return list(_survey()[1].values())


def look_again() -> None:
    """Forget the lessons that were found, for a process that outlives a change to the course."""
    _survey.cache_clear()


def pages() -> list[Path]:
    """The Markdown pages that the notebooks link to."""
    return [ROOT / "notebooks" / name for name in ("glossary.md", "reference.md", "python.md")]


def copy_pictures(folder: Path) -> None:
    """Put the lessons' pictures beside the notebooks in a folder. An attachment would count as the learner's work."""
    target = folder / PICTURES.name
    target.mkdir(exist_ok=True)
    for picture in PICTURES.glob("*.png"):
        copy = target / picture.name
        if not copy.exists() or copy.read_bytes() != picture.read_bytes():
            shutil.copyfile(picture, copy)


def lesson(name: str) -> Lesson:
    """Find a lesson by its name or its number."""
    whole, faults = _survey()
    for found in (*whole, *faults):
        if name == found.name or str(name).zfill(2) == found.number:
            if found in faults:
                raise CourseError(f"This lesson is a draft. {faults[found]}")
            return found
    raise _unknown("lesson", name, (found.name for found in lessons()))


def exercise(id: str, unmet: Mapping[str, str] | None = None) -> Exercise:
    """Find an exercise, or make a drill. `unmet` has the point at which each failed last, for a drill's hints."""
    if drill_names.is_drill(id):
        from hooklab.drills.exercise import DrillExercise

        return DrillExercise(id, unmet)
    for found in lessons():
        if id in found.exercise_ids:
            return found.exercise(id)
    known = [each for found in lessons() for each in found.exercise_ids]
    if drill_names.begins_like_a_drill(id):
        known = difflib.get_close_matches(id[:80], list(filter(drill_names.begins_like_a_drill, known)))
        if not known:
            raise drill_names.unknown(id)
    raise _unknown("exercise", id, known)


def _unknown(kind: str, name: object, known: Iterable[str]) -> CourseError:
    if not isinstance(name, str):
        return CourseError(f"Name the {kind} first, in quotes. `hooklab list` shows every name.")
    near = difflib.get_close_matches(name[:80], list(known), n=1)
    advice = f'Did you mean "{near[0]}"?' if near else "`hooklab list` shows them all."
    return CourseError(f'There is no {kind} "{name[:80]}". {advice}')
