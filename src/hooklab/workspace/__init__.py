"""The learner's folder, and the class board."""

from pathlib import Path

DEFAULT = Path("~/hooklab-course")
