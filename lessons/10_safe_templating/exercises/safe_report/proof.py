from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"CAST(:limit AS INTEGER)": ":limit", 'enum=["city", "status"]': 'pattern="^(city|status)$"'}),
    Right(change={"CAST(:limit AS INTEGER)": "{{ params.limit }}", ":day": "'{{ params.day }}'"}),
    Right(file="validates_in_task"),
]
WRONG = [
    Wrong("refuses a bad column", "`'recipient'` was not refused", change={', enum=["city", "status"]': ""}),
    Wrong(
        "refuses a bad column",
        "`'recipient'` was not refused",
        change={'enum=["city", "status"]': 'pattern="^[a-z_]+$"'},
    ),
    Wrong(
        "refuses a bad column",
        "`'city || recipient'` was not refused",
        change={'enum=["city", "status"]': 'pattern="city|status"'},
    ),
    Wrong("refuses a bad day", "`'2026-02-30'` was not refused", change={'format="date"': 'pattern="^[0-9-]{10}$"'}),
    Wrong("refuses a bad limit", "`0` was not refused", change={"minimum=1,": ""}),
    Wrong("refuses a bad limit", "`2.5` was not refused", change={'"integer"': '"number"'}),
    Wrong(
        "refuses a bad limit", "ignores strings", change={'type="integer",': "", "CAST(:limit AS INTEGER)": ":limit"}
    ),
    Wrong("refuses a bad day", "ignores numbers", change={'type="string", format': "format"}),
    Wrong("returns the rows", "appear once", change={"DISTINCT ": ""}),
    Wrong("accepts allowed values", "are allowed", change={"maximum": "exclusiveMaximum"}),
    Wrong("returns the rows", "a date is arithmetic", change={":day": "{{ params.day }}"}),
    Wrong("returns the rows", "a date is arithmetic", change={"{{ params.day }}": "{{ ds }}"}),
    Wrong(
        "returns the rows",
        "cannot name a column",
        change={"{{ params.column }}": ":c", "parameters={": 'parameters={"c": "{{ params.column }}",'},
    ),
    Wrong("returns the rows", "and should be", change={"ORDER BY 1": "GROUP BY city ORDER BY 1"}),
    Wrong("returns the rows", "and should be", change={"ORDER BY 1": "ORDER BY city"}),
    Wrong("returns the rows", "another day", change={"= :day": ">= :day"}),
    Wrong("returns the rows", "another day", change={"= :day": "<= :day"}),
    Wrong(
        "refuses a bad column",
        "`'CITY'` was not refused",
        change={'enum=["city", "status"]': 'pattern="(?i)^(city|status)$"'},
    ),
    Wrong(
        "refuses a bad day",
        "`'2026-1-5'` was not refused",
        file="validates_in_task",
        change={
            "import date": "import datetime",
            "date.fromisoformat(day).isoformat() != day": 'not datetime.strptime(day, "%Y-%m-%d")',
        },
    ),
]
