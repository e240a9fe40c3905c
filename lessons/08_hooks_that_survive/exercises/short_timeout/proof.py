from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"30": "(3, 15)"})]
WRONG = [
    Wrong("has a timeout", "Keep the timeout", change={', extra_options={"timeout": 30}': ""}),
    Wrong("waits long enough", "The timeout is 5 s", change={"30": "5"}),
]
