from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"temporary.move(target)": "temporary.replace(target)"})]
WRONG = [
    Wrong("raises on a wrong size", "raised no `OSError`", change={"raise OSError": "print"}),
    Wrong(
        "keeps the old file",
        "Compare before the move",
        change={"temporary.move(target)": "", "if size": "temporary.move(target)\nif size"},
    ),
    Wrong("moves a whole file", "The file was whole", change={"temporary.move(target)": ""}),
]
