from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"ds=None": "**context", '"date": ds': '"date": context["ds"]'})]
WRONG = [
    Wrong("renders the template", "plain Python", change={'"date": ds': '"date": "{{ ds }}"'}),
    Wrong("asks for the run's day", "asked for `ds`", change={'"date": ds': '"date": "ds"'}),
    Wrong("asks for the run's day", "asked for no date", change={"ds=None": "day=None", '"date": ds': '"date": day'}),
]
