from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"if name and": 'if name != "" and'})]
WRONG = [
    Wrong("strips the spaces", "both ends", change={".strip()": ".rstrip()"}),
    Wrong("skips rows with no name", "after you strip it", change={"if name and": 'if row["Event"] and'}),
    Wrong("finds the Approved rows", "The Approved names are", change={'== "Approved"': '!= "Draft"'}),
]
