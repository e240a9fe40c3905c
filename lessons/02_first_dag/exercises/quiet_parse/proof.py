from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="templated_operator"),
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
        "does nothing at parse time",
        "looked up `depot`",
        change={'depot = Variable.get("depot")': "", "@task": 'depot = Variable.get("depot")\n@task'},
    ),
    Wrong(
        "does nothing at parse time",
        "looked up `depot`",
        change={
            'depot = Variable.get("depot")': "",
            "def report()": "def report(depot)",
            "report()": 'report(Variable.get("depot"))',
        },
    ),
    Wrong("does nothing at parse time", "only from inside a task", change={"@task": ""}),
    Wrong("reports the current depot", "during that run", change={'Variable.get("depot")': '"OSL"'}),
    Wrong(
        "has the tasks",
        "only when you call it",
        change={'with DAG("depot") as dag: report()': 'with DAG("depot") as dag:\n    report'},
    ),
    Wrong("reports the current depot", "during that run", change={"['temp_c']}": "['temp_c']:g}"}),
    Wrong(
        "does nothing at parse time",
        "looked up `weather`",
        change={"@task": 'HttpHook.get_connection("weather")\n@task'},
    ),
]
