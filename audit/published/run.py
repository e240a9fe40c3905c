"""Audits hooks from Airflow's providers against mocks on loopback, and prints Markdown rows of what is not green.

The full reports go to stderr. It exits with 1 only if a job could not be audited.
"""

import argparse
import json
import os
import runpy
import subprocess
import sys
import tempfile
from contextlib import closing, redirect_stdout
from pathlib import Path

import mocks

from hooklab_audit import CannotAudit, Report, audit
from hooklab_harness import certificates
from hooklab_harness.server import Server

HERE = Path(__file__).resolve().parent
JOBS = {
    "dbt_cloud": "`DbtCloudHook`",
    "dbt_cloud_with_retries": "`DbtCloudHook`, with `timeout_seconds=30, retry_limit=3`",
    "airbyte": "`AirbyteHook`",
    "slack_webhook": "`SlackWebhookHook`",
    "discord_webhook": "`DiscordWebhookHook`",
}


def install(target: Path) -> None:
    """Install the pinned providers in `target`, from where pip would. Their dependencies are this environment's."""
    installer = runpy.run_path(str(HERE.parents[1] / "scripts" / "install.py"))
    options, variables = installer["like_pip"](installer["pip_settings"](sys.executable))
    uv = [Path(sys.executable).parent / "uv", "pip", "install", "--python", sys.executable, "--no-config", *options]
    packages = ["--quiet", "--no-deps", "--compile-bytecode", "--target", target, "-r", HERE / "requirements.txt"]
    if subprocess.run([*uv, *packages], env=os.environ | variables).returncode:
        sys.exit("The providers could not be installed; uv's message is above.")


def environment(packages: Path, authority: Path, port: int) -> dict[str, str]:
    """The variables with which a job finds the providers, and reaches and trusts the mock."""
    variables = {f"AIRFLOW_CONN_{id.upper()}": json.dumps(fields) for id, fields in mocks.connections(port).items()}
    variables |= dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), str(authority))
    variables |= dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1")
    return variables | {"PYTHONPATH": str(packages)}


def row(job: str, report: Report) -> str:
    failing = [f"`{point.id}`" for point in report.points if point.result == "fails"]
    unjudged = [f"`{point.id}`" for point in report.points if point.is_open]
    return f"| {JOBS[job]} | {', '.join(failing) or 'None'} | {', '.join(unjudged) or 'None'} |"


def audit_each(jobs: list[str], folder: Path) -> int:
    """Record and audit each job, and then print the table. Returns the exit status."""
    rows, status = [], 0
    with redirect_stdout(sys.stderr):
        for job in jobs:
            print(f"\n{job}")
            try:
                report = audit(f"{HERE / 'jobs.py'}:{job}", folder / f"{job}.yaml", record=True)
            except CannotAudit as error:
                print(error)
                rows.append(f"| {JOBS[job]} | Could not be audited | All |")
                status = 1
            else:
                print(report)
                rows.append(row(job, report))
    print("\n| Hook | Fails | Not judged |", "|---|---|---|", *rows, sep="\n")
    return status


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", nargs="?", choices=JOBS, help="audit only this one")
    chosen = parser.parse_args().job
    with tempfile.TemporaryDirectory(prefix="published-hooks-") as name:
        folder = Path(name)
        packages = folder / "site-packages"  # by this name the audit knows a library, and loads it only once
        install(packages)
        authority, certificate = certificates.issue(["127.0.0.1"], folder)
        with closing(Server(mocks.respond, certificate)) as server:
            os.environ.update(environment(packages, authority, server.port))
            return audit_each([chosen] if chosen else list(JOBS), folder)


if __name__ == "__main__":
    sys.exit(main())
