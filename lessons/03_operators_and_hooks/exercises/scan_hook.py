import csv

from hooklab.checking import Exercise, Right, Wrong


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


exercise = Exercise(
    id="scan-hook",
    title="A hook for the parcel scanners",
    name="ScanHook",
    text="""
        The depots' scanners have no API. Each writes a UTF-8 CSV file into a shared folder, such as `fjord.csv`:

        ```text
        parcel,city
        P1041,Oslo
        P1042,"Nesna, Nordland"
        ```

        Write `ScanHook`, a `BaseHook`. Its connection's `host` is that folder.

        - `ScanHook(scan_conn_id=...)` takes a connection id, which defaults to `"scans_default"`. The constructor looks
          nothing up.
        - `scans("fjord")` returns that file's rows, in order, as a list of dicts like
          `{"parcel": "P1041", "city": "Oslo"}`. Python's `csv.DictReader(file)` yields such dicts.
        - A depot with no file has scanned nothing yet: return `[]`.
        - If the folder itself is missing, or the connection is not defined, `scans` raises.
    """,
    starter="""
        import csv
        from pathlib import Path

        from airflow.sdk import BaseHook


        class ScanHook(BaseHook):
            def __init__(self, scan_conn_id):
                raise NotImplementedError

            def scans(self, depot):
                raise NotImplementedError
    """,
    hints=(
        "Start from the shape of `BoardHook`. Opening a file raises the same error whether the file or its folder is "
        "missing, so tell those apart before you open it.",
        "In `scans`, the folder is `Path(self.get_connection(self.scan_conn_id).host)`. Raise unless "
        "`folder.is_dir()`, return `[]` unless the file exists, and else return `list(csv.DictReader(file))`.",
    ),
    solution="""
        import csv
        from pathlib import Path

        from airflow.sdk import BaseHook


        class ScanHook(BaseHook):
            def __init__(self, scan_conn_id="scans_default"):
                super().__init__()
                self.scan_conn_id = scan_conn_id

            def scans(self, depot):
                folder = Path(self.get_connection(self.scan_conn_id).host)
                if not folder.is_dir():
                    raise FileNotFoundError(f"The folder of {self.scan_conn_id} is missing.")
                path = folder / f"{depot}.csv"
                if not path.exists():
                    return []
                with path.open(newline="", encoding="utf-8") as file:
                    return list(csv.DictReader(file))
    """,
    why="""
        The hook is the one place that knows this system's rules: how files are named, how they are written, and which
        absence is normal. A missing file is a quiet depot, but a missing folder is a broken connection. Treat both as
        `[]`, and a typing mistake gives you successful, empty runs for weeks. A 404 poses the same question.
    """,
    check=check,
    right=[
        Right(
            code="""
            import csv, os
            from functools import cached_property
            from airflow.sdk import BaseHook

            class ScanHook(BaseHook):
                default_conn_name = "scans_default"

                def __init__(self, *, scan_conn_id=None):
                    super().__init__()
                    self.id = scan_conn_id or self.default_conn_name

                @cached_property
                def folder(self):
                    return BaseHook.get_connection(self.id).host

                def scans(self, depot):
                    if depot + ".csv" not in os.listdir(self.folder):
                        return []
                    with open(os.path.join(self.folder, depot + ".csv"), encoding="utf-8") as file:
                        return [dict(parcel=parcel, city=city) for parcel, city in list(csv.reader(file))[1:]]
            """
        ),
    ],
    wrong=[
        Wrong("at parse time", change={"super().__init__()": "super().__init__(); self.get_connection(scan_conn_id)"}),
        Wrong("With no argument", change={'="scans_default"': ""}),
        Wrong("looked up `scans_default` instead", change={"(self.scan_conn_id)": '("scans_default")'}),
        Wrong("Return a list", change={"list(csv.DictReader(file))": "csv.DictReader(file)"}),
        Wrong(
            ".csv` holds",
            change={
                "list(csv.DictReader(file))": '[dict(zip(["parcel", "city"], x.strip().split(","))) for x in file][1:]'
            },
        ),
        Wrong("It should return `[]`", change={"return []": "return None"}),
        Wrong("the fault goes unseen", change={"not folder.is_dir()": "False"}),
        Wrong("exists and is empty", change={"not folder.is_dir()": 'not list(folder.glob("*.csv"))'}),
        Wrong(
            "It should return `[]`",
            change={'folder / f"{depot}.csv"': 'next(folder.glob(f"{depot}*"), folder / "none")'},
        ),
        Wrong("subclass of `BaseHook`", change={"ScanHook(BaseHook)": "ScanHook"}),
    ],
)
