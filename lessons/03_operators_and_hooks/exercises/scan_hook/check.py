import csv

NAME = "ScanHook"


def scanner(t, conn_id):
    """Define a connection to a new folder with two depots' files. Returns the rows of each."""
    folder = t.folder / t.word()
    folder.mkdir()
    t.connection(conn_id, conn_type="generic", host=str(folder))
    depots = {}
    for depot in (t.word(), t.word()):
        cities = [t.word().title(), f"{t.word().title()}, Tromsø", t.word().title()]
        parcels = [f"P{first}{t.random.randrange(1000)}" for first in (5, 9, 2)]  # in no sorted order
        depots[depot] = [{"parcel": parcel, "city": city} for parcel, city in zip(parcels, cities, strict=True)]
        with open(folder / f"{depot}.csv", "w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, ["parcel", "city"])
            writer.writeheader()
            writer.writerows(depots[depot])
    return depots


def check(t, ScanHook):
    from airflow.sdk import BaseHook

    t.expect(
        isinstance(ScanHook, type) and issubclass(ScanHook, BaseHook),
        "is a hook",
        "`ScanHook` should be a subclass of `BaseHook`.",
    )
    conn_id = f"scans_{t.word()}"
    depots, defaults = scanner(t, conn_id), scanner(t, "scans_default")
    named = ScanHook(scan_conn_id=conn_id)
    plain, error = t.attempt(ScanHook)
    t.expect(
        not t.lookups,
        "looks up on use",
        "Your constructor looked up a connection, and it may run at parse time. Look it up in `scans`.",
    )
    t.expect(
        not error, "has a default id", f"`ScanHook()` raised `{error}`. With no argument it should use `scans_default`."
    )
    for hook, id, files in ((named, conn_id, depots), (plain, "scans_default", defaults)):
        for depot, rows in files.items():
            t.lookups.clear()
            got, error = t.attempt(lambda hook=hook, depot=depot: hook.scans(depot))
            for looked_up in t.lookups:
                t.expect(looked_up == id, "uses its connection", f"A hook for `{id}` looked up `{looked_up}` instead.")
            if error:
                raise error
            t.expect(
                isinstance(got, list),
                "returns a list",
                f"`scans` returned a `{type(got).__name__}`. Return a list, read while the file is still open.",
            )
            t.expect(
                got == rows,
                "returns the rows",
                f'`scans("{depot}")` returned `{got!r:.220}`, and `{depot}.csv` holds `{rows}`.',
            )

    got, error = t.attempt(lambda: named.scans(min(depots)[:5]))  # only the start of another depot's name
    seen = "another depot's rows" if got in depots.values() else f"`{got!r:.60}`"
    did = f"raised `{type(error).__name__}`" if error else f"returned {seen}"
    t.expect(got == [], "allows a quiet depot", f"For a depot with no file, `scans` {did}. It should return `[]`.")

    quiet = t.folder / t.word()
    quiet.mkdir()
    t.connection("scans_quiet", conn_type="generic", host=str(quiet))
    got, _ = t.attempt(lambda: ScanHook(scan_conn_id="scans_quiet").scans(t.word()))
    t.expect(got == [], "allows a quiet depot", "When the folder exists and is empty, `scans` should return `[]`.")

    t.connection("scans_typo", conn_type="generic", host=str(t.folder / t.word()))
    for id, what in (("scans_typo", "folder does not exist"), ("scans_undefined", "id is not defined")):
        got, error = t.attempt(lambda id=id: ScanHook(scan_conn_id=id).scans(t.word()))
        t.expect(
            error,
            "reports a bad connection",
            f"The connection's {what}, and `scans` returned `{got!r:.60}`. Raise, or the fault goes unseen.",
        )
