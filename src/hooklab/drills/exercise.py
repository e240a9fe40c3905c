"""A drill in the shape of an exercise, so that it is checked, hinted and solved like any other."""

from collections.abc import Mapping
from functools import partial

from hooklab.checking import Exercise
from hooklab.drills import points, texts
from hooklab.drills.check import check
from hooklab.drills.drill import Drill

STARTER = """from airflow.providers.http.hooks.http import HttpHook


class DrillHook(HttpHook):
    def __init__(self, http_conn_id):
        raise NotImplementedError"""
WHY = (
    "It is the hook of lessons 05 to 08. `_send` authenticates and raises errors, `_request` retries, and the public "
    "methods know the paths and the pagination. Only those details came from this API's docs."
)


class DrillExercise(Exercise):
    def __init__(self, name: str, unmet: Mapping[str, str] | None = None) -> None:
        """Make the drill, with hints about the point at which it failed last. `unmet` has that, by exercise."""
        drill = Drill(name)
        self.id, self.title, self.name = drill.name, f"Drill {drill.name}", "DrillHook"
        self.starter, self.solution, self.why = STARTER, texts.solution(drill), WHY
        self.check = partial(check, drill)
        by_point = points.advice(drill)
        failed_last = (unmet or {}).get(drill.name, "")
        point = failed_last if failed_last in by_point else points.IS_MADE
        self.hints = f"Your next step is a hook that {point}. {by_point[point].where}", by_point[point].hint
