import configparser
import email
import tomllib
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

NAME = "recipe"

GROUP = "apache_airflow_provider"
MODULES = ("__init__.py", "info.py", "hooks/__init__.py", "hooks/depot.py")
NEEDS = {"apache-airflow": ("3.3.2", "3.99.0"), "apache-airflow-providers-http": ("6.4.1", "6.99.0")}


def build(t, text, package):
    """Lay the project out, build its wheel with hatchling, and return the wheel's files."""
    from hatchling.builders.wheel import WheelBuilder

    try:
        system = tomllib.loads(text).get("build-system", {})
    except tomllib.TOMLDecodeError as error:
        t.fail("is valid TOML", f"Your string is not valid TOML: `{error}`.")
    t.expect(
        system.get("build-backend") == "hatchling.build" and "hatchling" in str(system.get("requires")).lower(),
        "names the build backend",
        "`[build-system]` should require `hatchling`, and name `hatchling.build` as its `build-backend`.",
    )
    project = t.folder / package
    for name in (*(f"src/{package}/{module}" for module in MODULES), "tests/test_depot.py"):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).touch()
    (project / "pyproject.toml").write_text(text, encoding="utf-8")
    builder = WheelBuilder(str(project))
    wheel, error = t.attempt(lambda: next(builder.build(directory=str(project / "dist"), versions=["standard"])))
    if error:
        said = str(error).strip().partition("\n")[0].replace(str(project), ".").replace("`", "'")
        t.fail("builds a wheel", f"hatchling could not build the wheel: `{said[:200]}`.")
    with ZipFile(wheel) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def expect_entry_point(t, text, package):
    points = configparser.ConfigParser(delimiters=["="], interpolation=None)
    points.read_string(text)
    t.expect(
        GROUP in points and points[GROUP],
        "uses Airflow's entry point group",
        f"The wheel's entry point groups are `{points.sections()}`. Airflow looks only in `{GROUP}`.",
    )
    for value in points[GROUP].values():
        module, _, function = (part.strip() for part in value.partition(":"))
        t.expect(
            function == "get_provider_info",
            "names the entry point's function",
            f"The entry point is `{value}`. It should be a module, a colon, and then `get_provider_info`.",
        )
        t.expect(
            module == f"{package}.info",
            "imports it from the right module",
            f"The entry point imports `{module}`. Once installed, the function's module is `{package}.info`.",
        )


def expect_dependencies(t, metadata):
    needs = [Requirement(line) for line in metadata.get_all("Requires-Dist", [])]
    needs = [need for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    names = sorted({canonicalize_name(need.name) for need in needs})
    t.expect(
        names == sorted(NEEDS),
        "names its dependencies",
        f"The wheel depends on `{names}`. It should depend on `{sorted(NEEDS)}`, and nothing else.",
    )

    def allows(name, version):
        return all(version in need.specifier for need in needs if canonicalize_name(need.name) == name)

    for name, versions in NEEDS.items():
        for version in versions:
            t.expect(
                allows(name, version),
                "allows current and later versions",
                f"The wheel refuses `{name}` {version}, so pip would try to replace it. Use `>=` to allow it.",
            )
    t.expect(
        not any(allows("apache-airflow", version) for version in ("2.0.0", "2.11.0", "2.11.1")),
        "refuses Airflow 2",
        "The wheel would install beside Airflow 2, where its code cannot run. Give `apache-airflow` a minimum version.",
    )


def check(t, recipe):
    name, package = f"{t.word()}-provider", f"{t.word()}_hooks"
    text = recipe(name, package)
    t.expect(
        isinstance(text, str),
        "returns a string",
        f"`recipe` returned `{text!r:.80}`. Return the file's contents as a string.",
    )
    files = build(t, text, package)
    records = {path.rpartition("/")[2]: files[path] for path in files if ".dist-info/" in path}
    code, wanted = {path for path in files if ".dist-info/" not in path}, {f"{package}/{each}" for each in MODULES}
    metadata = email.message_from_string(records["METADATA"])
    t.expect(
        canonicalize_name(metadata["Name"]) == name,
        "names the distribution",
        f"The distribution is called `{metadata['Name']}`, and `name` was `{name}`.",
    )
    t.expect(
        code,
        "includes the package",
        f"The wheel was built, with no code in it. The folder to include is `src/{package}`.",
    )
    t.expect(
        f"src/{package}/info.py" not in code,
        "includes the package",
        f"The wheel holds `src/{package}/info.py`, so its import name would be `src`. It should be `{package}`.",
    )
    t.expect(wanted <= code, "includes the package", f"The wheel lacks `{sorted(wanted - code)}`.")
    t.expect(code == wanted, "leaves other files out", f"The wheel should not hold `{sorted(code - wanted)}`.")
    expect_entry_point(t, records.get("entry_points.txt", ""), package)
    expect_dependencies(t, metadata)
