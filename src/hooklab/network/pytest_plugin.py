"""Gives a pytest that a lesson starts the kernel's routes to the practice APIs."""

import json
import os

from hooklab.network.routing import ROUTES, Resolver

Resolver(json.loads(os.environ[ROUTES]))
