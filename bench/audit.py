"""A whole `hooklab-audit` of a five-request job, against a process that only imports Airflow, and of longer jobs."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import requests
from bench.kernels import IMPORTS, ROUNDS
from bench.paging import practice_apis

from hooklab.sandbox.environment import environment

JOB = """
from itertools import islice
from hooklab_provider.hooks.billing import BillingHook

def job():  # a token, three pages and a write
    hook = BillingHook()
    return list(hook.iter_invoices()), hook.order_export()

def pages(count):
    return [page.invoices for page in islice(BillingHook().iter_pages(page_size=1), count - 1)]

def fifty():
    return pages(50)

def five_hundred():
    return pages(500)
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
        live = {"AIRFLOW_CONN_BILLING": json.dumps(connection)}
        seconds(*audit, "--record", **live)
        ours, bare = zip(*[(seconds(*audit), seconds("-c", IMPORTS)) for _ in range(ROUNDS)], strict=True)
        yield "Auditing a five-request job / the bare imports", median(ours), median(bare), "s", 3

        requests.post(f"{api['url']}/_practice/add_invoices", json={"count": 250}).raise_for_status()
        times = []
        for job in ("five_hundred", "fifty"):
            audit = ("-m", "hooklab_audit", f"job.py:{job}", "--cassette", f"{job}.yaml")
            seconds("-m", "hooklab_audit.recorder", f"job.py:{job}", f"{job}.yaml", **live)
            times.append(seconds(*audit))
        yield "Auditing 500 requests / 50", *times, "s", 12
