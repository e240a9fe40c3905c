"""The lesson's two practice APIs, for its checks."""

from hooklab.drills.api import DrillApi
from hooklab.drills.drill import Drill

QUAYBOOK, FIXDESK = "hard-2", "hard-4"


def serve(t, name):
    """Start a new scenario with that drill's API. Returns the API, and the id of a connection to it."""
    t.fresh()
    api = DrillApi(Drill(name), t.random.getrandbits(64), t.clock.now)
    return api, t.serve(api)
