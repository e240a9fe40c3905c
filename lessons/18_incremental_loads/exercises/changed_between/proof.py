from hooklab.checking import Right, Wrong

KEEP = 'datetime.fromisoformat(invoice["updated_at"]) < end'
RIGHT = [
    Right(file="reads_first"),
    Right(change={"iter_pages(start)": "iter_pages(updated_since=start, page_size=25)"}),
]
WRONG = [
    Wrong("leaves out the end", "exactly at `end`", change={"]) < end": "]) <= end"}),
    Wrong("includes the start", "exactly at `start`", change={KEEP: f"start < {KEEP}"}),
    Wrong(
        "reads every page",
        "in order of id",
        change={"billing.iter_pages(start)": "list(billing.iter_pages(start))[:2]"},
    ),
    Wrong(
        "reads every page",
        "in order of id",
        change={"found += ": f"if not any({KEEP} for invoice in page.invoices):\n    break\nfound += "},
    ),
    Wrong("asks for nothing older", "older invoices", file="reads_first", change={"updated_since=start": ""}),
    Wrong("works in any time zone", "not strings", change={KEEP: 'invoice["updated_at"] < end.isoformat()'}),
    Wrong("refuses an empty interval", "equal to `start`", change={"end <= start": "end < start"}),
    Wrong("refuses an empty interval", "before `start`", change={"end <= start": "end == start"}),
    Wrong("returns [] when nothing changed", "had just ended", change={"read_at < end": "read_at <= end"}),
    Wrong(
        "raises if the interval is not over",
        "By the API's clock",
        change={"if page.read_at": "if datetime.now(end.tzinfo)"},
    ),
    Wrong(
        "raises if the interval is not over",
        "after the first page",
        file="reads_first",
        change={"pages[0]": "pages[-1]"},
    ),
]
