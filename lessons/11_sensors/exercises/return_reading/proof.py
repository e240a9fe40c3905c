from hooklab.checking import Right, Wrong

FIX = 'return PokeReturnValue(is_done, xcom_value=report.get("reading"))'
RIGHT = [Right(change={FIX: 'if is_done:\n    return PokeReturnValue(True, report["reading"])\nreturn False'})]
WRONG = [
    Wrong("waits while the report runs", "A running report has no", change={'.get("reading")': '["reading"]'}),
    Wrong("waits while the report runs", "said that it was ready", change={"(is_done,": "(True,"}),
    Wrong("returns the reading", "Only a `PokeReturnValue`", change={FIX: 'return report.get("reading")'}),
]
