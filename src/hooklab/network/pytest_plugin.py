"""Gives a pytest that a lesson starts the kernel's routes to the practice APIs."""

import json
import os

from hooklab_harness.resolver import ROUTES, Resolver

Resolver(json.loads(os.environ[ROUTES]))
