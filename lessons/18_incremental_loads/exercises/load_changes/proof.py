from hooklab.checking import Right, Wrong

SAVE = 'state.set("watermark", began.isoformat())'
TIME = "next(billing.iter_pages(page_size=1)).read_at"
LOOP = "include_deleted=True):"
OVERLAP = "- timedelta(minutes=10)"
LAST_WRITE = "write_to(warehouse, page.invoices)"
NEWEST = 'began = max([began, *(datetime.fromisoformat(i["updated_at"]) for i in page.invoices)])'
FIRST_PAGE = {TIME: "None", LOOP: f"{LOOP}\n    began = began or page.read_at"}  # the task states no slow query
RIGHT = [
    Right(file="saves_the_next_start"),
    Right(change={"minutes=10": "minutes=5"}),
    Right(change=FIRST_PAGE | {"minutes=10": "minutes=5"}),
]
WRONG = [
    Wrong("saves the watermark as JSON", "takes JSON", change={"began.isoformat()": "began"}),
    Wrong("loads everything with no watermark", "and commit", change={"with warehouse:": "if True:"}),
    Wrong("picks up new and changed invoices", "not the worker's", change={TIME: "datetime.now().astimezone()"}),
    Wrong("removes deleted invoices", "Ask for tombstones", change={", include_deleted=True": ""}),
    Wrong("removes deleted invoices", "Ask for tombstones", change={OVERLAP: "+ timedelta(seconds=1)"}),
    Wrong("catches late rows", "5 minutes late", change={OVERLAP: ""}),
    Wrong("catches late rows", "5 minutes late", change={"minutes=10": "seconds=299"}),
    Wrong(
        "catches a change during the read", "when the read began", change={LOOP: f"{LOOP}\n    began = page.read_at"}
    ),
    Wrong("catches a change during the read", "when the read began", change={SAVE: f"began = {TIME}\n{SAVE}"}),
    Wrong("catches a change during the read", "when the read began", change={LOOP: f"{LOOP}\n    {NEWEST}"}),
    Wrong("asks for nothing older than it needs", "every invoice", change={"iter_pages(since,": "iter_pages(None,"}),
    Wrong("asks for nothing older than it needs", "changes since", change={"minutes=10": "minutes=16"}),
    Wrong(
        "asks for nothing older than it needs", "every invoice", change={"iter_pages(since,": "iter_pages(page_size=1,"}
    ),
    Wrong("refills an empty table", "was emptied", change={"watermark and not is_empty(warehouse)": "watermark"}),
    Wrong("loads everything with no watermark", "tombstones included", change={"deleted=True": "deleted=bool(since)"}),
    Wrong("loses nothing after a crash", "only after a commit", change={SAVE: "", LOOP: f"{LOOP}\n    {SAVE}"}),
    Wrong("loses nothing after a crash", "error came at the commit", change={SAVE: f"    {SAVE}"}),
    Wrong(
        "loses nothing after a crash",
        "killed at the commit",
        file="saves_the_next_start",
        change={
            'warehouse.commit() state.set("next_start", pages[0].read_at.timestamp() - 900)': (
                'state.set("next_start", pages[0].read_at.timestamp() - 900)\n'
                'try:\n    warehouse.commit()\nexcept Exception:\n    state.set("next_start", start)\n    raise'
            )
        },
    ),
    Wrong("writes in one transaction", "one transaction", change={LAST_WRITE: f"{LAST_WRITE}\nwarehouse.commit()"}),
    Wrong(
        "lets errors propagate",
        "Let the error propagate",
        change={"with warehouse:": "import contextlib\nwith contextlib.suppress(Exception), warehouse:"},
    ),
]
