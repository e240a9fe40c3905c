from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"data=fields": 'data=[("category_name", name)]'})]
WRONG = [
    Wrong("sends a form", "had a JSON body", file="starter", change={"response.raise_for_status()": ""}),
    Wrong("sends a form", "had no form", change={"data=": "params="}),
    Wrong("creates the category", "the categories are", change={": name}": ': "Lockers"}'}),
]
