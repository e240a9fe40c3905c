from hooklab.checking import Right, Wrong

FIX = "cursor is None:"
RIGHT = [Right(change={FIX: "not cursor:"})]
WRONG = [
    Wrong("counts a list of ordinary pages", "You returned `5`", change={FIX: "cursor is not None:"}),
    Wrong("continues after a short page", "[5, 2,", change={FIX: 'cursor is None or len(page["stations"]) < 5:'}),
    Wrong("continues after an empty page", "[5, 0,", change={FIX: 'cursor is None or not page["stations"]:'}),
]
