"""Exercises, graded by what the learner's code does. An exercise file needs only the names here."""

from hooklab.checking.exercise import Exercise, Right, Wrong
from hooklab.checking.trial import Trial

__all__ = ["Exercise", "Right", "Trial", "Wrong"]
