from hooklab.checking import Right, Wrong

RIGHT = [Right(file="starter", change={"params=params": 'params=None if "?" in url else params'})]
WRONG = [
    Wrong("sends the link unchanged", "first request only", change={"params = None": "pass"}),
    Wrong("reads every page", "You returned 3 items", change={"params = None": "break"}),
    Wrong("uses the params", "newest first", change={", params=params": ""}),
]
