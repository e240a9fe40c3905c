from hooklab.checking import Right, Wrong

RIGHT = [Right(file="starter", change={"len(rows)": "sum(1 for row in rows)"})]
WRONG = [
    Wrong("counts every row", "you returned `1`", file="starter", change={"len(rows)": "len([rows])"}),
    Wrong("returns a number", "a `list`", change={"len(rows)": "rows"}),
]
