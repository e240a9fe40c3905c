from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
    Right(
        change={
            'depot = Variable.get("depot")': "",
            "def report()": "def report(depot)",
            "report()": 'report("{{ var.value.depot }}")',
        }
    ),
]
WRONG = [
    Wrong(
        "looks nothing up at parse time",
        "looked up `depot`",
        change={'depot = Variable.get("depot")': "", "@task": 'depot = Variable.get("depot")\n@task'},
    ),
    Wrong(
        "looks nothing up at parse time",
        "looked up `depot`",
        change={
            'depot = Variable.get("depot")': "",
            "def report()": "def report(depot)",
            "report()": 'report(Variable.get("depot"))',
        },
    ),
    Wrong("sends nothing at parse time", "at parse time, before any run", change={"@task": ""}),
    Wrong("reports the current depot", "during that run", change={'Variable.get("depot")': '"OSL"'}),
    Wrong(
        "has the tasks",
        "only when you call it",
        change={'with DAG("depot") as dag: report()': 'with DAG("depot") as dag:\n    report'},
    ),
]
