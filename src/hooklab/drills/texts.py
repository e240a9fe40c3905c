"""A drill's docs, its task and its model answer."""

import re
from typing import Any

import jinja2

from hooklab.drills import graphql_endpoint
from hooklab.drills.api import RATE_LIMIT, DrillApi
from hooklab.drills.drill import Drill
from hooklab.drills.samples import Samples
from hooklab.drills.styles.errors import CODES
from hooklab.drills.styles.pagination import DEFAULT_SIZE

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("hooklab.drills"), trim_blocks=True, undefined=jinja2.StrictUndefined
)
IMPORTS = (  # in groups, each line under the name that it brings
    {"hmac": "import hmac", "random": "import random", "time": "import time", "uuid": "import uuid"},
    {
        "requests": "import requests",
        "HttpHook": "from airflow.providers.http.hooks.http import HttpHook",
        "mask_secret": "from airflow.sdk.log import mask_secret",
        "next_link": "from hooklab_provider.hooks.links import next_link",
        "AuthBase": "from requests.auth import AuthBase",
    },
)


def docs(drill: Drill) -> str:
    """The vendor's page, as Markdown."""
    facts = {"host": DrillApi.host, "rate_limit": RATE_LIMIT, "default_size": DEFAULT_SIZE, "codes": CODES}
    return _render("docs.md", drill, samples=Samples(drill), schema=graphql_endpoint.schema(drill), **facts)


def task(drill: Drill) -> str:
    return _render("task.md", drill)


def docs_and_task(drill: Drill) -> str:
    return f"{docs(drill)}\n\n---\n\n{task(drill)}"


def solution(drill: Drill) -> str:
    code = _render("solution.py.jinja", drill)
    groups = ([line for name, line in group.items() if re.search(rf"\b{name}[.()]", code)] for group in IMPORTS)
    return "\n\n".join([*map("\n".join, groups), code])


def _render(template: str, drill: Drill, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(d=drill, **values).strip()
