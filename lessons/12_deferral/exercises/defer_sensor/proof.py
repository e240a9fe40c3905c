from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"3600": "timedelta(hours=1)", "from airflow": "from datetime import timedelta\nfrom airflow"})]
WRONG = [
    Wrong("defers", "does not defer", change={"deferrable=True": 'mode="reschedule"'}),
    Wrong("gives up after an hour", "7 days", change={"timeout=3600,": ""}),
    Wrong("gives up after an hour", "0:01:00", change={"3600": "60"}),
]
