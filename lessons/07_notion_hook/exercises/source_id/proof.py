from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="unpacks_one"),
]
WRONG = [
    Wrong(
        "raises unless exactly one fits", "five data sources and no `name`", change={"len(fitting) != 1": "not fitting"}
    ),
    Wrong("returns the data source's id", "Return only the id", change={'fitting[0]["id"]': "fitting[0]"}),
    Wrong("returns the data source's id", "Wanted: the id of", change={'fitting[0]["id"]': 'sources[0]["id"]'}),
    Wrong("lists the names in its error", "list every data source's name", change={": {names}": ""}),
    Wrong(
        "lists the names in its error",
        "list every data source's name",
        change={"for source in sources]": "for source in fitting]"},
    ),
    Wrong(
        "raises unless exactly one fits",
        "had a different `name`",
        change={"name is None or": "len(sources) == 1 or name is None or"},
    ),
    Wrong(
        "raises unless exactly one fits",
        "Two data sources had",
        change={"len(fitting) != 1": "not fitting or (not name and sources[1:])"},
    ),
    Wrong(
        "returns the data source's id",
        "capitals and spaces included",
        change={'source["name"] == name': 'name in source["name"]'},
    ),
    Wrong(
        "returns the data source's id",
        "capitals and spaces included",
        change={'source["name"] == name': 'source["name"].lower() == name.lower()'},
    ),
    Wrong("returns the data source's id", "database's own id", file="returns_database_id"),
    Wrong(
        "returns the data source's id",
        "capitals and spaces included",
        change={'source["name"] == name': 'source["name"].strip() == name.strip()'},
    ),
    Wrong("lists the names in its error", "list every data source's name", change={"{names}": "{names[:3]}"}),
]
