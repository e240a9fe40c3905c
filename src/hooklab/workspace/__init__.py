"""The learner's folder, its home page, and the JupyterLab that opens it."""

from pathlib import Path

DEFAULT = Path("~/hooklab-course")
