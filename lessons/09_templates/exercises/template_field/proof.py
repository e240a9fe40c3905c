from hooklab.checking import Right, Wrong

FIELDS = '("station", "day")'
RIGHT = [Right(change={FIELDS: '["day", "station"]'})]
WRONG = [
    Wrong("renders the template", "received the date", change={FIELDS: '("station",)'}),
    Wrong("renders the template", "received the station", change={FIELDS: '["day"]'}),
]
