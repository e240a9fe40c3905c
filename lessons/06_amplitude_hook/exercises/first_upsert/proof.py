from hooklab.checking import Right, Wrong

IS_MISSING = "self.get_property(name) is None"
UPDATE = 'self._request("PUT", path, data={"description": description})'
CREATES, UPDATES = "creates a missing property", "updates an existing property"

RIGHT = [
    Right(change={IS_MISSING: "not self.get_property(name)"}),
    Right(
        change={
            'name, "description": description}': "name}",
            'return "created"': 'self.upsert_property(name, description)\nreturn "created"',
        }
    ),
]
WRONG = [
    Wrong(UPDATES, "your `POST` got `409`", change={IS_MISSING: "True"}),
    Wrong(CREATES, "your `PUT` got `409`", change={IS_MISSING: "False"}),
    Wrong(CREATES, "send the name as it is", change={'"event_property": name': '"event_property": quote(name)'}),
    Wrong(UPDATES, "Its description is", change={UPDATE: "pass"}),
    Wrong("sends a form", "You sent JSON", change={"data=fields": "json=fields"}),
    Wrong("encodes the name", "A path named", change={'"PUT", path': '"PUT", "api/2/taxonomy/event-property/" + name'}),
    Wrong("says what it did", "Return `'updated'`", change={'return "updated"': ""}),
    Wrong(
        "lets errors propagate",
        "The `PUT` got `500`",
        change={UPDATE: f"try:\n    {UPDATE}\nexcept ApiError:\n    pass"},
    ),
]
