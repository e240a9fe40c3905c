from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="catches_http_error"),
]
WRONG = [
    Wrong(
        "raises on an error status",
        "returned `None`. Only 404",
        change={"response.status_code == 404": "not response.ok"},
    ),
    Wrong(
        "raises on an error status",
        "got 401",
        change={"response.status_code == 404": "400 <= response.status_code < 500"},
    ),
    Wrong("raises on an error status", "got 502", change={"== 404": "in (404, 502)"}),
    Wrong("raises on an error status", "returned `{'error'", change={"response.raise_for_status()": ""}),
    Wrong("returns None for 404", "Look for the 404 before", change={"== 404": '== "404"'}),
    Wrong(
        "returns None for 404",
        "before you read the body",
        change={"if response": "body = response.json()\nif response"},
    ),
    Wrong("sends the token", "used `Basic`", change={"Bearer": "Basic"}),
    Wrong("sends the token", "did not start its", change={"Bearer ": ""}),
    Wrong("sends the token", "had no `Authorization`", change={"headers=headers,": ""}),
    Wrong("sends the token", "had another token", change={'f"Bearer': '"Bearer'}),
    Wrong("uses base_url", "the lesson's base URL", change={"{base_url}": "https://api.weather.test"}),
    Wrong("returns the station", "The station is the dict", change={"response.json()": "response.text"}),
    Wrong("returns the station", "asked for", change={"{station_id}": "{station_id.upper()}"}),
    Wrong("asks the service", "each time", change={"def find": "import functools\n@functools.cache\ndef find"}),
]
