from hooklab.checking import Right, Wrong

WAIT = 'return error["extensions"]["retry_in"]'

RIGHT = [Right(change={WAIT: f"{WAIT} + 1"})]
WRONG = [
    Wrong("reads every page", "the query's variable", change={"variables.cursor": "variables.after"}),
    Wrong("retries a page", "safe to retry", change={', "safe": True': ""}),
    Wrong("survives a throttled page", "was throttled", change={"THROTTLED": "throttled"}),
    Wrong("waits as long as asked", "your hook waited", change={WAIT: "return 2"}),
]
