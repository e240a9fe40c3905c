from hooklab.checking import Right, Wrong

FIX = 'int(extra.get("page_size") or 50)'
RIGHT = [Right(change={FIX: 'int(extra["page_size"]) if extra.get("page_size") else 50'})]
WRONG = [
    Wrong("converts a string", "returned `'", change={FIX: 'extra.get("page_size") or 50'}),
    Wrong("uses the default", "None}`", change={FIX: 'int(extra.get("page_size", 50))'}),
    Wrong("uses the default", "`{}`", change={FIX: 'int(extra["page_size"] or 50)'}),
]
