from hooklab.checking import Right, Wrong

CREATES = 'return self.graphql(WRITE, {"new": fields})["createVisit"]'
WITH_A_KEY = """import uuid
options = {"headers": {"Quaybook-Request-Id": str(uuid.uuid4())}, "safe": True}
body = {"query": WRITE, "variables": {"new": fields}}
return self.request("POST", "v2/graphql", json=body, **options)["data"]["createVisit"]"""

RIGHT = [Right(change={CREATES: WITH_A_KEY})]
WRONG = [
    Wrong("gets a visit", "not the visit itself", change={'["visit"]': ""}),
    Wrong("returns None for a missing visit", "missing", change={'error.code == "NOT_FOUND"': "error.status == 404"}),
    Wrong("raises on other errors", "FORBIDDEN", change={'error.code == "NOT_FOUND"': "True"}),
    Wrong("retries a query", "only reads", change={", safe=True)": ")"}),
    Wrong("creates a visit", "and return it", change={'["createVisit"]': ""}),
    Wrong("handles a lost response", "created 2 visits", change={'{"new": fields})': '{"new": fields}, safe=True)'}),
    Wrong(
        "handles a lost response",
        "cannot know",
        change={CREATES: f"try:\n    {CREATES}\nexcept OSError:\n    return None"},
    ),
]
