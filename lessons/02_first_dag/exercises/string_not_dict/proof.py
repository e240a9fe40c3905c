from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="starter", change={'return reading["wind_kmh"]': 'import json\nreturn json.loads(reading)["wind_kmh"]'})
]
WRONG = [
    Wrong("parses the body", "returns a string unless", change={"response.json()": "response.text"}),
    Wrong("returns the wind speed", "The wind is", file="starter", change={'reading["wind_kmh"]': "reading"}),
]
