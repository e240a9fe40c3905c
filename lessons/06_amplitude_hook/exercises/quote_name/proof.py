from hooklab.checking import Right, Wrong

FIX = 'quote(name, safe="")'
RIGHT = [Right(change={FIX: "quote(name)"})]
WRONG = [
    Wrong("encodes the name", "and Amplitude read", change={"import quote": "import quote_plus as quote"}),
    Wrong("encodes the name", "and Amplitude read", change={FIX: 'name.replace("#", "%23")'}),
    Wrong("deletes the event type", "is still there", change={'"DELETE"': '"GET"'}),
]
