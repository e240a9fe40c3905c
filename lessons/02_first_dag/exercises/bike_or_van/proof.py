from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"reading = fetch(station) choose(reading)": "choose(fetch(station))", "> 40": ">= 41"})]
WRONG = [
    Wrong("has the tasks", "and needs `choose`", change={"fetch(station) choose(reading)": "fetch(station)"}),
    Wrong(
        "makes choose wait for fetch", "does not wait", change={"(station) choose(reading)": "(station); choose({})"}
    ),
    Wrong("asks about the given station", "never asked", change={"= fetch(station)": '= fetch("OSL")'}),
    Wrong("chooses the right vehicle", "a wind of 40", change={"> 40": ">= 40"}),
    Wrong("leaves values to run time", "only a placeholder", change={"@task def choose": "def choose"}),
]
