from hooklab.checking import Right, Wrong

TEST = 'body and body.get("success") is False'
RIGHT = [Right(change={TEST: 'not body["success"]'})]
WRONG = [
    Wrong("raises when success is false", "nothing was raised", change={"is False": '== "false"'}),
    Wrong("still creates a category", "raised an exception", change={TEST: '"success" in body'}),
]
