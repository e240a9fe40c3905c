"""A whole `hooklab-audit` of a five-request job, against a process that only imports Airflow."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from bench.kernels import IMPORTS, ROUNDS
from bench.paging import practice_apis

from hooklab.sandbox.environment import environment

JOB = """
from hooklab_provider.hooks.billing import BillingHook

def job():  # a token, three pages and a write
    hook = BillingHook()
    return list(hook.iter_invoices()), hook.order_export()
"""


def measure():
    with practice_apis() as apis, tempfile.TemporaryDirectory() as folder:
        api, plain = apis["billing"], environment(Path(folder))
        connection = {
            "conn_type": "http",
            "host": api["url"],
            "login": api["client_id"],
            "password": api["client_secret"],
        }
        Path(folder, "job.py").write_text(JOB)

        def seconds(*words, **variables):
            start = time.perf_counter()
            subprocess.run([sys.executable, *words], cwd=folder, env=plain | variables, check=True, capture_output=True)
            return time.perf_counter() - start

        audit = ("-m", "hooklab_audit", "job.py:job", "--cassette", "job.yaml")
        seconds(*audit, "--record", AIRFLOW_CONN_BILLING=json.dumps(connection))
        ours, bare = zip(*[(seconds(*audit), seconds("-c", IMPORTS)) for _ in range(ROUNDS)], strict=True)
        yield "Auditing a five-request job / the bare imports", median(ours), median(bare), "s", 3
