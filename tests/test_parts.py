"""Imports point the way that the table in docs/design.md says."""

import ast
import re
from graphlib import TopologicalSorter

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from hooklab import catalog, notebooks

TABLE = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", (catalog.ROOT / "docs" / "design.md").read_text(), re.MULTILINE)
PUBLIC = (  # what Airflow's documentation offers to the authors of DAGs, providers and their tests
    *(f"airflow.{name}" for name in ("sdk", "providers.", "triggers.base", "timetables.", "secrets.", "exceptions")),
    *("airflow.dag_processing.dagbag.DagBag", "airflow.models.DagBag"),  # the second is also in Airflow 3.1
    *("airflow.hooks.", "airflow.operators.", "airflow.decorators."),  # Airflow 2's, which lesson 03 tries
)
HELPERS = {"errors", "files", "notebooks", "drill_names"}


def imported(path):
    """The dotted names that a file imports when it runs, so not those for type checkers."""
    return names_in(ast.parse(path.read_text()))


def names_in(tree):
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


@pytest.mark.parametrize("folder", ["provider", "audit"])
def test_a_distribution_of_its_own_uses_nothing_of_the_course(folder):
    used = {name.split(".")[0] for path in catalog.ROOT.glob(f"{folder}/**/*.py") for name in imported(path)}
    assert "airflow" in used and "hooklab" not in used


def test_no_two_modules_import_each_other():
    root = catalog.ROOT / "src"
    files = {".".join(path.relative_to(root).with_suffix("").parts): path for path in root.rglob("[!_]*.py")}
    uses = {
        module: {other for name in imported(path) for other in files if f"{name}.".startswith(f"{other}.")} - {module}
        for module, path in files.items()
    }
    assert len(list(TopologicalSorter(uses).static_order())) == len(files)


def private_uses(source):
    """What a piece of code takes from Airflow that is not in its public interface."""
    tree = ast.parse(source)
    names = [name for name in names_in(tree) if name.split(".")[0] == "airflow"]
    found = [name for name in names if not name.startswith(PUBLIC) or re.search(r"\._|execution_time|\.api\.", name)]
    theirs = {name.rpartition(".")[2] for name in names}
    for node in ast.walk(tree):
        is_private = isinstance(node, ast.Attribute) and re.fullmatch(r"_[a-z]\w*", node.attr)
        if is_private and re.match(r"\w*", ast.unparse(node))[0] in theirs:
            found.append(ast.unparse(node))
    return found


def test_airflows_private_names_are_used_only_in_internals():
    assert private_uses("from airflow.sdk import DAG\nfrom airflow.jobs import job\nDAG._x") == [
        "airflow.jobs.job",
        "DAG._x",
    ]
    places = ("src/**/*.py", "*/hooklab_*/**/*.py", "lessons/*/exercises/_*.py", "lessons/**/check.py")
    files = [path for place in places for path in catalog.ROOT.glob(place) if path.parent.name != "internals"]
    sources = [(path, path.read_text()) for path in files]
    for lesson in catalog.lessons():
        cells = [cell for cell in notebooks.load(lesson.notebook)["cells"] if cell["cell_type"] == "code"]
        sources += [(lesson.notebook, TransformerManager().transform_cell("".join(cell["source"]))) for cell in cells]
    assert [(path.name, name) for path, source in sources for name in private_uses(source)] == []
