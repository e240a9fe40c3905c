"""The lesson's worked example, for its warm-ups."""

from hooklab.drills.api import DrillApi
from hooklab.drills.drill import Drill


def spokely(t):
    """Serve that drill's API with new data. Returns it, and the id of a connection to it."""
    api = DrillApi(Drill("core-2"), t.random.getrandbits(64), t.clock.now)
    return api, t.serve(api)
