"""The `hooklab-audit` command."""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hooklab_audit.harness.environment import private_airflow
from hooklab_audit.report import LESSONS, CannotAudit, Report

ABOUT = "Play faults at a hook from a recording. Exits 0 if no point fails, 1 if one does, 2 if none could be tried."
ENDED_EARLY = "The recording process ended early, and saved nothing. The job may have made real requests."


def main(words: list[str] | None = None, program: str = "hooklab-audit") -> int:
    args = _parser(program).parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may have no way to show a tick
    try:
        report = _audit(args)
    except CannotAudit as error:
        print(f"{program}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(json.dumps(asdict(report), indent=1) if args.json else report)
    if all(point.result == "not tried" for point in report.points):
        print(f"{program}: No point could be tried.", file=sys.stderr)
        return 2
    return 1 if report.failed else 0


def _audit(args: argparse.Namespace) -> Report:
    from hooklab_audit import cassette, job, stage

    wanted = job.Job.named(args.job)
    with tempfile.TemporaryDirectory(prefix="hooklab-audit-") as folder:
        if args.record:
            _record(args.job, args.cassette, private_airflow(Path(folder, "recording"), keep_connections=True))
        recording = cassette.read(args.cassette)
        with stage.set_up(recording, Path(folder)) as staged:
            from hooklab_audit import points, runs  # only now: aiohttp decides whom to trust as it is imported

            return points.examine(runs.Runner(wanted, recording, staged, args.connection), args.safe, args.waive)


def _record(job: str, cassette: Path, environment: dict[str, str]) -> None:
    """In another process, so that nothing real is ever in the memory of the one that plays faults."""
    if os.path.lexists(cassette):
        raise CannotAudit(f"{cassette} exists, and is never overwritten. Leave out --record to audit from it.")
    command = [sys.executable, "-m", "hooklab_audit.recorder", job, str(cassette)]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode or not done.stdout:
        raise CannotAudit(done.stdout.strip() or ENDED_EARLY)
    print(done.stdout.strip(), file=sys.stderr)


def _json_object(text: str) -> dict[str, Any]:
    if not isinstance(fields := json.loads(text), dict):
        raise ValueError(text)
    return fields


def _parser(program: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=program, description=ABOUT)
    add = parser.add_argument
    add("job", metavar="FILE.py:FUNCTION", help="takes no arguments, does one job with the hook and returns its result")
    add("--cassette", required=True, type=Path, metavar="FILE.yaml", help="a vcrpy cassette of that job")
    add("--record", action="store_true", help="first run the job once against the real service, and save the cassette")
    add("--json", action="store_true", help="print the report as JSON")
    add(
        "--safe",
        action="append",
        default=[],
        metavar="'POST /path'",
        help="a request that is safe to repeat; * is any text",
    )
    add("--waive", action="append", default=[], choices=LESSONS, metavar="ID", help="leave this point untried")
    add("--connection", type=_json_object, default={}, metavar="JSON", help="fields for the made-up connection")
    return parser
