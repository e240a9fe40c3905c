from hooklab.checking import Right, Wrong

FIX, POINT = "response.raise_for_status()", "raises HTTPError on an error status"
RIGHT = [Right(change={FIX: f"if not response.ok:\n    {FIX}"})]
WRONG = [
    Wrong(POINT, "was 404, and your function raised `KeyError`", change={FIX: "response.raise_for_status"}),
    Wrong(POINT, "returned `None`", change={FIX: "", '["city"]': '.get("city")'}),
    Wrong(POINT, "was 403", change={FIX: f"if response.status_code == 404:\n    {FIX}"}),
]
