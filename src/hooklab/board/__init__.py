"""The class board: who is where, and who is stuck. Every value on it may be a learner's own text."""

import sys
import time
from dataclasses import replace
from pathlib import Path

from rich.console import Console

from hooklab import catalog
from hooklab.board import page, terminal
from hooklab.board.room import Room, gather
from hooklab.files import write_whole

REFRESH_SECONDS = 5


def show(folder: Path, html: Path | None, watch: bool) -> None:
    """Print the board, and write it as a page if asked: once or, to watch, until Ctrl-C."""
    console, room = Console(width=None if sys.stdout.isatty() else 140), gather(folder)
    while True:
        try:
            if html:
                write_whole(html, page.draw(room, REFRESH_SECONDS if watch else None))
        except OSError as error:
            if not watch:
                raise
            room.problems.insert(0, f"Cannot write {html}: {error.strerror}.")
        if watch:
            console.clear()
        console.print(terminal.draw(room, console.width, console.height if sys.stdout.isatty() else None))
        if not watch:
            return
        time.sleep(REFRESH_SECONDS)
        room = _read_again(folder, room)


def _read_again(folder: Path, old: Room) -> Room:
    """The room as it is now, or else the old one, marked as out of date."""
    catalog.look_again()
    try:
        room = gather(folder)
        if room.learners or not old.learners:
            return room
        why = "it is empty"  # as a share that has been unmounted is
    except OSError as error:
        why = str(error.strerror)
    return replace(old, problems=[], outage=f"Cannot read {folder}: {why}.")
