"""Drills that cover every style, and the usual bugs, planted in a model answer."""

import re
from itertools import combinations

from hooklab.drills import points
from hooklab.drills.drill import Drill

# Each bug: the point at which it must fail, a pattern, and what replaces it.
BUGS = {
    "a lost last page": (points.LISTS, r"( +yield from .*\n)( +if .*:\n +return\n)", r"\2\1"),
    "no timeout": ("has a timeout", r"timeout=30, ", ""),
    "a doubled write": (points.WRITES_ONCE, r'str\(uuid.uuid4\(\)\)|(?<="safe": )False', "None"),
    "a swallowed error": (points.RAISES, r"(return None\n +)raise", r"\1return None"),
    "an ignored rate limit": (points.WAITS, r"wait = max\(.*", "pass"),
    "a logged secret": (
        points.KEEPS_SECRET,
        r"( +)(url = self.url_from_endpoint\(endpoint\))",
        r'\1self.log.debug("Using %s", self.get_connection(self.http_conn_id).password)\n\1\2',
    ),
}


def planted(bug, solution):
    _, pattern, replacement = BUGS[bug]
    source, count = re.subn(pattern, replacement, solution)
    assert count, bug
    return source.replace('"safe": None', '"safe": True')


def styles_of(drill):
    return [type(style).__name__ for style in drill.styles]


def covering(size):
    """A few names whose drills have every `size` styles that occur together in the first 400 of each level."""
    drills = [Drill(f"{level}-{number}") for number in range(400) for level in ("core", "hard")]
    has = {drill.name: set(combinations(styles_of(drill), size)) for drill in drills}
    left, names = set().union(*has.values()), []
    while left:
        names.append(max(has, key=lambda name: len(has[name] & left)))
        left -= has[names[-1]]
    return names
