from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="with_urllib"),
]
WRONG = [
    Wrong(
        "sends the query parameters",
        "the service received `R`",
        change={
            '/v1/readings"': '/v1/readings?station={station_id}&date={date}"',
            'params={"station": station_id, "date": date},': "",
        },
    ),
    Wrong(
        "sends the query parameters", "received `R%26D", change={": station_id": ": requests.utils.quote(station_id)"}
    ),
    Wrong("sends the query parameters", "had no `date`", change={', "date": date': ""}),
    Wrong("sends the query parameters", "had no `station`", change={"params=": "data="}),
    Wrong("asks for CSV", "so the service sent JSON", change={'"Accept"': '"Content-Type"'}),
    Wrong("returns the CSV as a string", "as a string", change={"response.text": "response.content"}),
    Wrong("returns the CSV as a string", "read it as JSON", change={"response.text": "response.json()"}),
    Wrong("raises on an error status", "must raise", change={"raise_for_status()": "raise_for_status"}),
    Wrong(
        "raises on an error status",
        "got 400",
        change={"response.raise_for": "if response.status_code > 400:\n    response.raise_for"},
    ),
    Wrong(
        "raises on an error status",
        "got 500",
        change={"response.raise_for": "if response.status_code != 500:\n    response.raise_for"},
    ),
]
