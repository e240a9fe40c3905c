from airflow.sdk import ObjectStoragePath

NAME = "publish"


def check(t, publish):
    old, new = t.word().encode(), t.word().encode() * t.random.randint(20, 40)
    temporary, target = t.folder / "invoices.part", t.folder / "invoices.csv"

    def attempt(arrived):
        temporary.write_bytes(arrived)
        target.write_bytes(old)
        paths = [ObjectStoragePath(f"file://{path}") for path in (temporary, target)]
        got, error = t.attempt(lambda: publish(*paths, len(new)))
        return got, error, target.read_bytes() if target.exists() else None

    got, error, held = attempt(new)
    if error:
        raise error
    message = f"The file was whole, so move it to `target`, and return its size, {len(new)}."
    t.expect((held, got) == (new, len(new)), "moves a whole file", message)
    for arrived in (new[: len(new) // 2], b"", new * 2):
        _, error, held = attempt(arrived)
        situation = f"The file had {len(arrived)} bytes in place of {len(new)}"
        t.expect(isinstance(error, OSError), "raises on a wrong size", f"{situation}, and you raised no `OSError`.")
        t.expect(held == old, "keeps the old file", f"{situation}, and `target` changed. Compare before the move.")
