"""A lesson's code cells, picked by what they hold."""

from hooklab import catalog
from hooklab.authoring import source

BUILD, LOOK, INSTALL, TEST = "pip wheel", "ZipFile(wheel)", "pip install", 'python_m("pytest'


def cells(number, *needles):
    """The cells that hold any of the needles, in the lesson's order."""
    code = [cell.source for cell in source.notebook(catalog.lesson(number)).cells if cell.cell_type == "code"]
    assert all(any(needle in text for text in code) for needle in needles)
    return [text for text in code if any(needle in text for needle in needles)]


def run(kernel, number, *needles):
    return "\n".join(kernel.run(text) for text in cells(number, *needles))


def write_parcel_provider(kernel):
    """Lesson 15's files, and its helper for commands."""
    kernel.run("import os, sys")
    run(kernel, "15", "new_file", "def python_m")
