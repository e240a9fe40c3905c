"""Imports point the way that the table in docs/design.md says."""

import ast
import re

import pytest

from hooklab import catalog

TABLE = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", (catalog.ROOT / "docs" / "design.md").read_text(), re.MULTILINE)
HELPERS = {"errors", "files", "notebooks"}


def imported(path):
    """The dotted names that a file imports when it runs, so not those for type checkers."""
    tree = ast.parse(path.read_text())
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_CHECKING")]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + name.name for name in node.names)


@pytest.mark.parametrize("part, may_use", [row for row in TABLE if row[1].strip() != "any"])
def test_a_part_uses_only_what_it_may(part, may_use):
    package = catalog.ROOT / "src" / "hooklab"
    files = [*package.glob(f"{part}.py"), *package.glob(f"{part}/**/*.py")]
    used = {name.split(".")[1] for path in files for name in imported(path) if name.startswith("hooklab.")}
    assert files and used <= {part, *HELPERS, *re.findall(r"`(\w+)`", may_use)}


def test_the_provider_uses_nothing_of_the_course():
    used = {name.split(".")[0] for path in catalog.ROOT.glob("provider/**/*.py") for name in imported(path)}
    assert "airflow" in used and "hooklab" not in used
