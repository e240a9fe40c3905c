from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="unpacks_one"),
]
WRONG = [
    Wrong("does not guess", "five data sources and no `name`", change={"len(fitting) != 1": "not fitting"}),
    Wrong("returns the id", "Return only the id", change={'fitting[0]["id"]': "fitting[0]"}),
    Wrong("finds the source", "Wanted: the id of", change={'fitting[0]["id"]': 'sources[0]["id"]'}),
    Wrong("lists the choices", "list every data source's name", change={": {names}": ""}),
    Wrong(
        "lists the choices",
        "list every data source's name",
        change={"for source in sources]": "for source in fitting]"},
    ),
    Wrong(
        "does not guess", "had a different `name`", change={"name is None or": "len(sources) == 1 or name is None or"}
    ),
    Wrong(
        "does not guess",
        "Two data sources had",
        change={"len(fitting) != 1": "not fitting or (not name and sources[1:])"},
    ),
    Wrong(
        "finds the source", "capitals and spaces included", change={'source["name"] == name': 'name in source["name"]'}
    ),
    Wrong(
        "finds the source",
        "capitals and spaces included",
        change={'source["name"] == name': 'source["name"].lower() == name.lower()'},
    ),
    Wrong("returns the id", "database's own id", file="returns_database_id"),
    Wrong(
        "finds the source",
        "capitals and spaces included",
        change={'source["name"] == name': 'source["name"].strip() == name.strip()'},
    ),
    Wrong("lists the choices", "list every data source's name", change={"{names}": "{names[:3]}"}),
]
