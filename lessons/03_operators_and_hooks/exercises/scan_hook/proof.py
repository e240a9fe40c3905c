from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="cached_folder"),
    Right(change={"super().__init__()": "pass"}),
]
WRONG = [
    Wrong(
        "does nothing at parse time",
        "at parse time",
        change={"super().__init__()": "super().__init__(); self.get_connection(scan_conn_id)"},
    ),
    Wrong("has a default connection id", "With no argument", change={'="scans_default"': ""}),
    Wrong("uses its connection", "looked up `scans_default`", change={"(self.scan_conn_id)": '("scans_default")'}),
    Wrong("returns a list", "Return a list", change={"list(csv.DictReader(file))": "csv.DictReader(file)"}),
    Wrong(
        "reads the rows correctly",
        ".csv` holds",
        change={
            "list(csv.DictReader(file))": '[dict(zip(["parcel", "city"], x.strip().split(","))) for x in file][1:]'
        },
    ),
    Wrong("handles a depot with no file", "It should return `[]`", change={"return []": "return None"}),
    Wrong("raises on a bad connection", "nobody will see the mistake", change={"not folder.is_dir()": "False"}),
    Wrong(
        "handles a depot with no file",
        "exists and is empty",
        change={"not folder.is_dir()": 'not list(folder.glob("*.csv"))'},
    ),
    Wrong(
        "handles a depot with no file",
        "It should return `[]`",
        change={'folder / f"{depot}.csv"': 'next(folder.glob(f"{depot}*"), folder / "none")'},
    ),
    Wrong("is a BaseHook", "subclass of `BaseHook`", change={"ScanHook(BaseHook)": "ScanHook"}),
    Wrong(
        "finds the file",
        "exactly as given",
        change={'folder / f"{depot}.csv"': '(folder / depot).with_suffix(".csv")'},
    ),
    Wrong("finds the file", "exactly as given", change={"{depot}": "{depot.lower()}"}),
    Wrong(
        "reads the rows correctly",
        ".csv` holds",
        change={"csv.DictReader(file)": '{r["parcel"]: r for r in csv.DictReader(file)}.values()'},
    ),
    Wrong(
        "reads the file each time",
        "has grown",
        change={"def scans": "@functools.cache\ndef scans", "import csv": "import csv, functools"},
    ),
    Wrong("returns a list", "`NoneType`", change={"list(csv.DictReader(file))": "list(csv.DictReader(file)) or None"}),
]
