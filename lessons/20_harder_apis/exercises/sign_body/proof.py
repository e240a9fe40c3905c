from hooklab.checking import Right, Wrong

NOW = "timestamp = str(int(time.time()))"

RIGHT = [Right(change={'message += request.body or b""': "if request.body:\n    message = message + request.body"})]
WRONG = [
    Wrong("signs a GET", "a plain GET", change={"connection.password": "connection.login"}),
    Wrong("signs the query string", "path_url", change={"request.path_url": "request.path_url.split('?')[0]"}),
    Wrong("signs the body", "a POST", change={'message += request.body or b""': "pass"}),
    Wrong(
        "signs each attempt again", "inside `sign`", change={f"def sign(request): {NOW}": f"{NOW}\ndef sign(request):"}
    ),
]
