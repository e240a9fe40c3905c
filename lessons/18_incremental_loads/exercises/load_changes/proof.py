from hooklab.checking import Right, Wrong

SAVE = 'state.set("watermark", began.isoformat())'
BEGAN = "began = began or page.read_at"
LAST_WRITE = 'if invoice["deleted"]])'
NEWEST = (
    'began = max([began or since or page.read_at, *(datetime.fromisoformat(i["updated_at"]) for i in page.invoices)])'
)
RIGHT = [Right(file="saves_the_next_start"), Right(change={"minutes=5": "minutes=10"})]
WRONG = [
    Wrong("saves JSON", "takes JSON", change={"began.isoformat()": "began"}),
    Wrong("loads everything first", "and commit", change={"with warehouse:": "if True:"}),
    Wrong("loads changes", "not the worker's", change={"or page.read_at": "or datetime.now().astimezone()"}),
    Wrong("sees ties and deletions", "Ask for tombstones", change={", include_deleted=True": ""}),
    Wrong("sees ties and deletions", "Ask for tombstones", change={"- timedelta(minutes=5)": "+ timedelta(seconds=1)"}),
    Wrong("sees late rows", "5 minutes late", change={"- timedelta(minutes=5)": ""}),
    Wrong("sees late rows", "5 minutes late", change={"minutes=5": "seconds=299"}),
    Wrong("sees rows that move", "when the read began", change={BEGAN: "began = page.read_at"}),
    Wrong("sees rows that move", "when the read began", change={BEGAN: NEWEST}),
    Wrong("loads only what changed", "every invoice", change={"iter_pages(since,": "iter_pages(None,"}),
    Wrong("loads only what changed", "changes since", change={"minutes=5": "minutes=16"}),
    Wrong("refills an empty table", "was emptied", change={"watermark and has_rows": "watermark"}),
    Wrong("loads everything first", "tombstones included", change={"deleted=True": "deleted=bool(since)"}),
    Wrong("survives a crash", "only after a commit", change={SAVE: "", BEGAN: f"{BEGAN}\n{SAVE}"}),
    Wrong("survives a crash", "error came at the commit", change={SAVE: f"    {SAVE}"}),
    Wrong(
        "survives a crash",
        "killed at the commit",
        file="saves_the_next_start",
        change={
            'warehouse.commit() state.set("next_start", pages[0].read_at.timestamp() - 900)': (
                'state.set("next_start", pages[0].read_at.timestamp() - 900)\n'
                'try:\n    warehouse.commit()\nexcept Exception:\n    state.set("next_start", start)\n    raise'
            )
        },
    ),
    Wrong("is all or nothing", "one transaction", change={LAST_WRITE: f"{LAST_WRITE}\nwarehouse.commit()"}),
    Wrong(
        "raises",
        "Let the error out",
        change={
            "with warehouse:": "import contextlib\nwith contextlib.suppress(Exception), warehouse:",
            SAVE: f"if began:\n    {SAVE}",
        },
    ),
]
