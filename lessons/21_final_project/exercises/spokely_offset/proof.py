from hooklab.checking import Right, Wrong

STEP = 'len(page["repairs"])'
RIGHT = [Right(change={STEP: 'sum(1 for repair in page["repairs"])'})]
WRONG = [
    Wrong("reads every page", "came twice", change={STEP: "18"}),
    Wrong("reads every page", "sizes: [20].", change={STEP: 'page["total"]'}),
]
