"""Records the template's cassettes against the billing practice API: `python -m hooklab.scaffold.cassettes`."""

import json
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from hooklab import scaffold
from hooklab.files import write_whole
from hooklab.practice.billing import Billing
from hooklab.sandbox.environment import environment
from hooklab.scaffold.names import Names
from hooklab_harness import certificates
from hooklab_harness.resolver import ROUTES
from hooklab_harness.server import Server

CASSETTES = scaffold.TEMPLATE / "tests" / "cassettes"
JOBS = ("list_invoices", "export_invoices")


def record(job: str) -> str:
    """Run one job of the template's tests/jobs.py under the audit's recorder. Returns the cassette."""
    api = Billing()
    api.delete_invoices(list(api.invoices)[5:])  # so that a person can read the whole cassette
    api.export_polls = 0  # so that a replay has no wait
    hosts = (api.host, *api.other_hosts)
    connection = api.connections_to(api.host)["billing"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scaffold.write(folder, scaffold.files(Names("your_provider", "Your Api")))
        trusted, certificate = certificates.issue(hosts, folder)
        with closing(Server(api.respond, certificate)) as server:
            variables = environment(folder / "airflow") | {
                ROUTES: json.dumps({f"{host}:443": server.port for host in hosts}),
                "REQUESTS_CA_BUNDLE": str(trusted),
                "no_proxy": "*",
                "AIRFLOW_CONN_YOUR_API_DEFAULT": json.dumps(connection),
            }
            command = [sys.executable, "-m", "hooklab_audit.recorder", f"tests/jobs.py:{job}", "recorded.yaml"]
            subprocess.run(command, cwd=folder, env=variables, stdout=subprocess.DEVNULL, check=True)
        return (folder / "recorded.yaml").read_text(encoding="utf-8")


if __name__ == "__main__":
    for job in JOBS:
        write_whole(CASSETTES / f"{job}.yaml", record(job))
