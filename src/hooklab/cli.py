"""The `hooklab` command. Each function parses nothing and calls one part; imports wait until they are needed."""

import argparse
import io
import json
import sys
import threading
from pathlib import Path

from hooklab import catalog
from hooklab.doctor import REINSTALL, WINDOWS
from hooklab.errors import CourseError
from hooklab.workspace import DEFAULT


def start(args: argparse.Namespace) -> int:
    """Copy the lessons to your folder and open JupyterLab. Arguments after -- go to JupyterLab."""
    from hooklab.workspace import folder, home_page, jupyter

    print(*folder.update(args.dir), f"Your course is in {args.dir}", sep="\n")
    home_page.write(args.dir)
    if not args.no_lab:
        jupyter.launch(args.dir, args.passed_on, args.hub)
    return 0


def reset(args: argparse.Namespace) -> int:
    """Get a fresh copy of a lesson. Your old notebook is kept."""
    from hooklab.workspace import folder, place

    print(folder.reset(place.find(args.dir), catalog.lesson(args.lesson)))
    return 0


def list_(args: argparse.Namespace) -> int:
    """List the lessons and their exercises."""
    found = catalog.lessons()
    if args.json:
        rows = [
            {"lesson": each.name, "notebook": each.notebook.name, "exercises": each.exercise_ids, "levels": each.levels}
            for each in found
        ]
        print(json.dumps(rows, indent=1))
    else:
        for each in found:
            exercises = ", ".join(f"{id} ({level})" for id, level in each.levels.items())
            print(f"{each.number}  {each.title}\n      {exercises}")
    return 0


def drill(args: argparse.Namespace) -> int:
    """Print the docs of an invented API and a task, such as core-7 or hard-7. Or serve it, or check your hook."""
    from hooklab.drills import texts
    from hooklab.drills.api import DrillApi
    from hooklab.drills.drill import Drill
    from hooklab.practice.serving import listen

    chosen = Drill(args.id)
    if args.file:
        return check(args)
    if args.serve:
        api = DrillApi(chosen)
        _serve_until_interrupted(api.addresses(listen(api)) | api.credentials, f"the drill {chosen.name}")
    print(texts.solution(chosen) if args.solution else texts.docs_and_task(chosen))
    return 0


def check(args: argparse.Namespace) -> int:
    """Check a file's answer to an exercise. Exits 0 for passed, 1 for not yet, 2 if nothing could be checked."""
    from hooklab import drill_names
    from hooklab.checking import fingerprint, own_drill, progress
    from hooklab.checking.judge import judge_source
    from hooklab.sandbox import home
    from hooklab.views.exercises import verdict
    from hooklab.workspace import place
    from hooklab.workspace.home_page import refresh

    try:
        source = args.file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CourseError(f"{args.file} is not UTF-8 text. Save it as UTF-8, and try again.") from None
    course = place.around(Path.cwd())
    home.take_over()
    sys.path.append(str(args.file.parent))
    exercise = catalog.exercise(own_drill.name(course) if args.id == drill_names.FINAL_PROJECT else args.id)
    result, notice = judge_source(exercise, source, str(args.file), args.seed), ""
    if result.status in ("passed", "not yet") and course:
        passed = result.status == "passed"
        notice = progress.record(course, exercise.id, passed, result.point, fingerprint.of_file(source))
        refresh(course)
    print(verdict(result, notice))
    return {"passed": 0, "broken": 2}.get(result.status, 1)


def audit(args: argparse.Namespace) -> int:
    """Play faults at your own hook, from a recording of one job. `hooklab audit --help` says more."""
    from hooklab_audit.cli import main

    return main(args.passed_on, "hooklab audit")


def new(args: argparse.Namespace) -> int:
    """Write a provider of your own: a hook, a connection form, an operator, a DAG and tests."""
    from hooklab import scaffold

    names = scaffold.new(args.folder)
    print(f"Wrote {args.folder}, with the package {names.package} and the connection type {names.conn_type}.")
    print("Run pytest in that folder. Its README.md says how to point it at your API.")
    return 0


def apis(args: argparse.Namespace) -> int:
    """Serve the practice APIs on loopback until Ctrl-C. The first line of output is their addresses, as JSON."""
    from hooklab.practice.serving import serve_all

    _serve_until_interrupted(serve_all(), "the practice APIs")
    return 0


def airflow(args: argparse.Namespace) -> int:
    """Run real Airflow, with its UI, on the dags/ of your folder until Ctrl-C."""
    from hooklab import real_airflow
    from hooklab.workspace import place

    folder = args.dir or place.here_or_default()
    if not folder.exists():
        folder.mkdir(parents=True)
        print(f"{folder} did not exist, so it is a new folder. If you meant another, press Ctrl-C.", flush=True)
    real_airflow.run(folder, args.port, args.bring)
    return 0


def progress(args: argparse.Namespace) -> int:
    """Show which exercises you have passed."""
    from hooklab import routes
    from hooklab.checking import progress
    from hooklab.views.progress import checklist
    from hooklab.workspace import place

    done = progress.read(place.find(args.dir) / progress.FILENAME)
    print(checklist(routes.parts(), done))
    return 0


def route(args: argparse.Namespace) -> int:
    """List the routes through the course, or choose the one that your home page follows."""
    from hooklab import routes
    from hooklab.checking import progress
    from hooklab.views.progress import route_list
    from hooklab.workspace import home_page, place, position

    course = place.find(args.dir)
    if args.choose is not None:
        home_page.choose_route(course, args.choose)
    mine, choices = progress.read(course / progress.FILENAME), routes.choices()
    print(route_list(choices, position.route_of(mine, choices), mine))
    return 0


def board(args: argparse.Namespace) -> int:
    """For instructors: who is stuck where, from a shared folder or a hub's homes."""
    from hooklab import board

    board.show(args.dir, args.html, args.watch)
    return 0


def doctor(args: argparse.Namespace) -> int:
    """Say whether this machine is ready, and how to fix it. Exits 1 if it is not."""
    from hooklab import doctor
    from hooklab.workspace import place

    return doctor.main(args.dir or place.here_or_default())


def build(args: argparse.Namespace) -> int:
    """For authors: build notebooks and cassettes from lessons/."""
    from hooklab.authoring.build import build, write_solved

    if drafts := catalog.drafts():
        print(*(f"hooklab: cannot build the draft {why}" for why in drafts), sep="\n", file=sys.stderr)
    for lesson in [catalog.lesson(name) for name in args.lessons] or catalog.lessons():
        if args.solutions:
            print(write_solved(lesson, args.solutions), flush=True)
        else:
            print(lesson.notebook.name, "built" if build(lesson, force=args.force) else "unchanged", flush=True)
    return 2 if drafts else 0


def _serve_until_interrupted(addresses: object, what: str) -> None:
    print(json.dumps(addresses), flush=True)
    print(f"Serving {what}. Press Ctrl-C to stop.", file=sys.stderr)
    threading.Event().wait()


def _path(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="hooklab", description="A course on REST APIs and Airflow hooks.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    sub = {}
    for_learners = (start, reset, list_, check, drill, progress, route, audit, new, apis, airflow, doctor)
    for command in (*for_learners, board, build):
        name = command.__name__.rstrip("_")
        sub[command] = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        sub[command].set_defaults(command=command)
    sub[start].add_argument("dir", nargs="?", type=_path, default=str(DEFAULT), help="default: %(default)s")
    sub[start].add_argument("--hub", action="store_true", help="serve as a JupyterHub user's server")
    sub[start].add_argument("--no-lab", action="store_true", help="stop after the copy")
    sub[list_].add_argument("--json", action="store_true")
    sub[check].add_argument("id", help="an exercise id from `hooklab list`")
    sub[check].add_argument("file", type=_path, help="a Python file that defines the exercise's name")
    sub[drill].add_argument("id", metavar="NAME", help="core-N or hard-N, for any whole number N")
    instead = sub[drill].add_mutually_exclusive_group()
    instead.add_argument("--serve", action="store_true", help="serve the API on loopback until Ctrl-C")
    instead.add_argument("--check", dest="file", type=_path, metavar="FILE.py", help="check the class DrillHook")
    instead.add_argument("--solution", action="store_true", help="print a model answer")
    for command in (check, drill):
        sub[command].add_argument("--seed", type=int, help="use the same data as an earlier check did")
    sub[new].add_argument("folder", type=_path, metavar="NAME", help="the folder to write, such as acme-crm")
    sub[reset].add_argument("lesson", metavar="NN")
    sub[route].add_argument("--choose", metavar="N", help="follow the route with this number in the list")
    for command in (reset, airflow, progress, route, doctor):
        sub[command].add_argument(
            "dir", nargs="?", type=_path, help=f"default: the course that you are in, or {DEFAULT}"
        )
    sub[airflow].add_argument("--port", type=_port, default=8080, help="default: 8080, or a free one if that is taken")
    sub[airflow].add_argument(
        "--bring",
        action="append",
        default=[],
        metavar="NAME",
        help="let Airflow see this AIRFLOW_CONN_ or AIRFLOW_VAR_ variable of yours; may be repeated",
    )
    sub[board].add_argument("dir", type=_path)
    sub[board].add_argument("--html", type=_path, metavar="FILE", help="also write the board as a page")
    sub[board].add_argument("--watch", action="store_true", help="refresh the board and the page until Ctrl-C")
    sub[build].add_argument("--solutions", type=_path, metavar="DIR", help="write solved notebooks to DIR instead")
    sub[build].add_argument("lessons", nargs="*", metavar="NN", help="default: all")
    sub[build].add_argument("--force", action="store_true", help="overwrite a notebook that was edited by hand")
    return parser


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may have no way to show a tick
    words = sys.argv[1:] if argv is None else argv
    if words[:1] == ["audit"]:  # it parses its own arguments
        words = ["audit", "--", *words[1:]]
    cut = words.index("--") if "--" in words else len(words)
    args = _parser().parse_args(words[:cut], argparse.Namespace(passed_on=words[cut + 1 :]))
    try:
        if sys.platform == "win32" and args.command is not doctor:
            raise CourseError(WINDOWS)
        if args.passed_on and args.command not in (start, audit):
            raise CourseError("Only `hooklab start` takes arguments after --.")
        return int(args.command(args))
    except CourseError as error:
        print(f"hooklab: {error}", file=sys.stderr)
    except ImportError as error:
        print(f"hooklab: the install is broken: {error}. {REINSTALL}", file=sys.stderr)
    except OSError as error:
        print(
            f"hooklab: {error.filename}: {error.strerror}" if error.filename else f"hooklab: {error}", file=sys.stderr
        )
    except KeyboardInterrupt:
        return 130
    return 2
