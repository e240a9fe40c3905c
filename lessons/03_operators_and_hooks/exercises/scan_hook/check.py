import csv

from airflow.sdk import BaseHook

from hooklab.checking import expect

NAME = "ScanHook"


def write(path, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["parcel", "city"])
        writer.writeheader()
        writer.writerows(rows)


def scanner(t, conn_id):
    """Define a connection to a new folder with three depots' files. Returns the folder, and the rows of each depot."""
    folder = t.folder / t.word()
    folder.mkdir()
    t.connection(conn_id, conn_type="generic", host=str(folder))
    depots = {}
    for depot in (t.word(), f"St. Olav {t.word()}"):
        cities = [t.word().title(), f"{t.word().title()}, Tromsø", t.word().title()]
        parcels = [f"P{first}{t.random.randrange(1000)}" for first in (5, 9, 2)]  # in no sorted order
        rows = [{"parcel": parcel, "city": city} for parcel, city in zip(parcels, cities, strict=True)]
        depots[depot] = [*rows, rows[0]]  # one parcel was scanned twice
    depots[t.word()] = []  # a file with only its header
    for depot, rows in depots.items():
        write(folder / f"{depot}.csv", rows)
    return folder, depots


def check(t, ScanHook):
    expect.subclass(t, ScanHook, NAME, BaseHook)
    conn_id = f"scans_{t.word()}"
    folder, depots = scanner(t, conn_id)
    _, defaults = scanner(t, "scans_default")
    named = ScanHook(scan_conn_id=conn_id)
    plain, error = t.attempt(ScanHook)
    expect.nothing_at_parse_time(t, "Your constructor", "Look it up in `scans`.")
    t.expect(
        not error,
        "has a default connection id",
        f"`ScanHook()` raised `{error}`. With no argument it should use `scans_default`.",
    )
    for hook, id, files in ((named, conn_id, depots), (plain, "scans_default", defaults)):
        for depot, rows in files.items():
            t.lookups.clear()
            got, error = t.attempt(lambda hook=hook, depot=depot: hook.scans(depot))
            expect.its_connection(t, id, "weather")
            if error:
                raise error
            t.expect(
                isinstance(got, list),
                "returns a list",
                f"`scans` returned a `{type(got).__name__}`. Return a list, read while the file is still open.",
            )
            t.expect(
                got or not rows,
                "finds the file",
                f'`scans("{depot}")` returned `[]`, and `{depot}.csv` has rows. Use the name exactly as given.',
            )
            t.expect(
                got == rows,
                "reads the rows correctly",
                f'`scans("{depot}")` returned `{got!r:.220}`, and `{depot}.csv` holds `{rows!r:.220}`.',
            )

    busy = next(iter(depots))
    depots[busy].append({"parcel": "P1", "city": t.word().title()})
    write(folder / f"{busy}.csv", depots[busy])
    t.expect(
        named.scans(busy) == depots[busy],
        "reads the file each time",
        f"`{busy}.csv` has grown by a row, and `scans` did not return it. Read the file at each call.",
    )

    got, error = t.attempt(lambda: named.scans(busy[:5]))  # only the start of another depot's name
    seen = "another depot's rows" if got == depots[busy] else f"`{got!r:.60}`"
    did = f"raised `{type(error).__name__}`" if error else f"returned {seen}"
    t.expect(
        got == [], "handles a depot with no file", f"For a depot with no file, `scans` {did}. It should return `[]`."
    )

    quiet = t.folder / t.word()
    quiet.mkdir()
    t.connection("scans_quiet", conn_type="generic", host=str(quiet))
    got, _ = t.attempt(lambda: ScanHook(scan_conn_id="scans_quiet").scans(t.word()))
    t.expect(
        got == [], "handles a depot with no file", "When the folder exists and is empty, `scans` should return `[]`."
    )

    t.connection("scans_typo", conn_type="generic", host=str(t.folder / t.word()))
    for id, what in (("scans_typo", "folder does not exist"), ("scans_undefined", "id is not defined")):
        got, error = t.attempt(lambda id=id: ScanHook(scan_conn_id=id).scans(t.word()))
        t.expect(
            error,
            "raises on a bad connection",
            f"The connection's {what}, and `scans` returned `{got!r:.60}`. Raise, or nobody will see the mistake.",
        )
