"""What a new provider and its parts are called, and whether those names are free."""

import keyword
import re
import sys
from dataclasses import dataclass
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Self

from hooklab.errors import CourseError
from hooklab.sandbox import home

LONGEST = 80
OWN_PARTS = ("conftest", "dags", "dist", "jobs", "test_load", "test_provider", "tests")  # of the new folder
CORE_TYPES = ("email", "generic")  # the connection types that Airflow has with no provider


@dataclass(frozen=True)
class Names:
    package: str  # acme_crm_provider
    title: str  # Acme CRM

    @classmethod
    def of(cls, name: str) -> Self:
        """Make the names from one as people type it, such as Acme-CRM-provider."""
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9 ._-]*", name) or len(name) > LONGEST:
            raise CourseError(
                f"{name!r} cannot name a package. Begin with a letter, and use up to {LONGEST} ASCII letters, digits, "
                "hyphens and underscores, as in acme-crm."
            )
        words = re.findall(r"[A-Za-z0-9]+", name)
        package = "_".join(words).lower()
        if keyword.iskeyword(package):
            raise CourseError(f"{name!r} cannot name a package, since it is a word of Python's. Try {name}-provider.")
        if package.endswith("_provider"):
            words.pop()
        return cls(package, " ".join(word[0].upper() + word[1:] for word in words))

    @property
    def distribution(self) -> str:
        return self.package.replace("_", "-")

    @property
    def conn_type(self) -> str:
        return self.title.lower().replace(" ", "_")

    def fill(self, text: str) -> str:
        """Put these names in place of the template's."""
        names = {
            "your_provider": self.package,
            "your-provider": self.distribution,
            "your_api": self.conn_type,
            "YOUR_API": self.conn_type.upper(),
            "YourApi": self.title.replace(" ", ""),
            "Your Api": self.title,
        }
        return re.sub("|".join(names), lambda found: names[found[0]], text)


def refuse_if_taken(names: Names) -> None:
    advice = f"Choose another name, such as my-{names.distribution}."
    if names.package in OWN_PARTS:
        raise CourseError(f"A part of the new folder is called {names.package}, so its package cannot be. {advice}")
    if _is_installed(names):
        raise CourseError(f"A package called {names.package} is installed, and yours would collide with it. {advice}")
    if names.conn_type in _connection_types():
        raise CourseError(f"Airflow has a connection type {names.conn_type} already. {advice}")


def _is_installed(names: Names) -> bool:
    places = [place for place in sys.path if Path(place).resolve() != Path.cwd()]  # `python -m` adds this folder
    return (
        names.package in sys.stdlib_module_names
        or PathFinder.find_spec(names.package, places) is not None
        or any(metadata.distributions(name=names.distribution))
    )


def _connection_types() -> set[str]:
    home.take_over()  # asking a provider imports Airflow, which must not be the user's own
    providers = [point.load()() for point in metadata.entry_points(group="apache_airflow_provider")]
    return {*CORE_TYPES, *(kind["connection-type"] for info in providers for kind in info.get("connection-types", []))}
