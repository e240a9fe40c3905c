from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"ds_nodash": "logical_date | ds_nodash"})]
WRONG = [
    Wrong("renders the template", "single braces", change={'"echo': 'f"echo'}),
    Wrong("prints the run's day", "Leave the dashes out", change={"ds_nodash": "ds"}),
    Wrong("prints the run's day", "Take the day from the run", change={"{{ ds_nodash }}": "20200924"}),
]
