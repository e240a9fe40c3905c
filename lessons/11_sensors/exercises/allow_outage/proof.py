from hooklab.checking import Right, Wrong

FIX = '["404", "503"]'
RIGHT = [Right(change={FIX: '("503", "502", "404")'})]
WRONG = [
    Wrong("waits after a 404", "in quotes", change={FIX: "[404, 503]"}),
    Wrong("waits after a 503", "raised an exception on a 503", change={FIX: '["404"]'}),
    Wrong("raises on a 401", "did not raise", change={FIX: '["401", "404", "503"]'}),
]
