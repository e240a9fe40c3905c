"""A notebook checks the learner's own drill in place of this one."""

from hooklab.drill_names import FIRST
from hooklab.drills.exercise import DrillExercise

NAME = "DrillHook"

check = DrillExercise(FIRST).check
