"""The words that the terminal and the page share."""

from hooklab.board.room import Learner, Room
from hooklab.views.view import MARKS, one_line


def summary(room: Room) -> str:
    counts = f"Learners: {len(room.learners)}. Stuck: {sum(each.stuck for each in room.learners)}."
    return one_line(f"{'OUT OF DATE. ' * bool(room.outage)}{counts} As of {room.time:%H:%M:%S} UTC. {room.outage}")


def to_teach(room: Room) -> list[str]:
    """The two points at which most learners are failing."""
    return [
        f"{lead} ({count} failing): {exercise}, “{one_line(point, 80)}”"
        for lead, ((exercise, point), count) in zip(("Teach now", "Then"), room.points, strict=False)
    ]


def doing(learner: Learner) -> str:
    """The learner's exercise with its mark, or else that they are reading."""
    if learner.exercise:
        return f"{MARKS[learner.progress.state(learner.exercise)]} {one_line(learner.exercise, 30)}"
    return "reading" if learner.lesson else "not begun"


def drills(learner: Learner) -> str:
    count = learner.progress.count_passed(list(learner.progress.drills))
    return f"{count} drill{'s' * (count > 1)} done" if count else ""


def stuck_for(learner: Learner) -> str:
    minutes = learner.minutes
    if minutes is None or not learner.stuck:
        return ""
    if minutes < 100:
        return f"{minutes} min"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // 1440} days"


def short_names(room: Room, width: int) -> dict[str, str]:
    """Each learner's name in at most `width` characters, cut at the place that keeps most names apart."""
    names = {each.name for each in room.learners}

    def cut(start: int) -> dict[str, str]:
        end = width - start - 1
        return {name: name if len(name) <= width else f"{name[:start]}…{name[len(name) - end :]}" for name in names}

    middle_first = sorted(range(width), key=lambda start: abs(start - width // 2))
    best = max(map(cut, middle_first), key=lambda short: len(set(short.values())))
    return {name: one_line(short) for name, short in best.items()}
