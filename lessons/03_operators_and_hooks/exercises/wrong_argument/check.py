import sqlite3
from contextlib import closing

NAME = "depot_names"


def check(t, depot_names):
    path, names = t.folder / "depots.db", sorted(t.word().title() for _ in range(3))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE depots (name TEXT PRIMARY KEY, station TEXT)")
        db.executemany("INSERT INTO depots VALUES (?, 'OSL')", [(name,) for name in names])
    conn_id = t.connection(f"db_{t.word()}", conn_type="sqlite", host=str(path))
    got, error = t.attempt(lambda: depot_names(conn_id))
    for looked_up in t.lookups:
        message = f"Your function was given `{conn_id}`, and the hook looked up `{looked_up}`."
        t.expect(looked_up == conn_id, "uses the given connection id", message)
    if error:
        raise error
    t.expect(got == names, "returns the names", f"You returned `{got!r:.80}`. The depots are `{names}`.")
