"""Exercises, graded by what the learner's code does."""

from hooklab.checking import expect
from hooklab.checking.exercise import Exercise, Right, Wrong
from hooklab.checking.trial import Trial, brief

__all__ = ["Exercise", "Right", "Trial", "Wrong", "brief", "expect"]
