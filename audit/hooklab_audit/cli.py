"""The `hooklab-audit` command."""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from hooklab_audit import profile
from hooklab_audit.points import IDS
from hooklab_audit.report import CannotAudit, Report
from hooklab_harness.environment import private_airflow

ABOUT = "Play faults at a hook from a recording. Exits 1 if a point fails or cannot be judged, and 2 if none was tried."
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
    from hooklab_audit import cassette, examine, job, sandbox

    wanted, settings = job.Job.named(args.job), _profile(args)
    with tempfile.TemporaryDirectory(prefix="hooklab-audit-") as folder:
        if args.record:
            _record(args.job, args.cassette, private_airflow(Path(folder, "recording"), keep_connections=True))
        recording = cassette.read(args.cassette)
        with sandbox.set_up(recording, Path(folder)) as (box, terminal):
            from hooklab_audit import executor, runner  # only now: aiohttp decides whom to trust as it is imported

            running = runner.Runner(wanted, recording, box, settings)
            survey = examine.survey_of(recording, running.baseline, settings)
            return examine.examine(survey, partial(executor.play, running, terminal))


def _profile(args: argparse.Namespace) -> profile.Profile:
    """The profile, with the options added to it."""
    settings = profile.read(args.profile) if args.profile else profile.Profile()
    if unknown := [id for id in settings.waive if id not in IDS]:
        raise CannotAudit(f"The profile waives {unknown[0]!r}, which is not a point. The points: {', '.join(IDS)}.")
    settings.safe += args.safe
    settings.waive += args.waive
    settings.connection |= args.connection
    return settings


def _record(job: str, cassette: Path, environment: dict[str, str]) -> None:
    """Record the job in another process, so that nothing real is ever in the memory of the one that plays faults."""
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
    add("--waive", action="append", default=[], choices=IDS, metavar="ID", help="leave this point untried")
    add("--profile", type=Path, metavar="FILE.toml", help="the API's own errors, its rate limit, and more")
    add("--connection", type=_json_object, default={}, metavar="JSON", help="fields for the made-up connection")
    return parser
