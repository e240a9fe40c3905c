from hooklab.checking import Right, Wrong

LOOP = "for event_property in properties:"
ONLY_IF_NONE = "for event_property in [] if amplitude.list_event_properties(name) else properties:"

RIGHT = [Right(file="starter", change={'if outcome == "created":': "if properties:"})]
WRONG = [
    Wrong(
        "finishes the work after a crash", "no properties", file="starter", change={'== "created"': '!= "unchanged"'}
    ),
    Wrong("finishes the work after a crash", "one of its two", change={LOOP: ONLY_IF_NONE}),
    Wrong("sets up a new event type", "was new", file="starter", change={'"created"': '"unchanged"'}),
]
