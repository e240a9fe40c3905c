from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'"30 4 * * *"': '"30 04 * * 0-6"', "timedelta(minutes=1)": "60"}),
    Right(file="short_circuit"),
    Right(
        change={
            "@task(retries=0)": "@task",
            "retries=2,": "",
            "schedule=": 'default_args={"retries": 2}, schedule=',
            "order(fetch.output)": "order.override(retries=0)(fetch.output)",
        }
    ),
]
WRONG = [
    Wrong("has the schedule", "The minute comes first", change={"30 4": "4 30"}),
    Wrong("has the schedule", "no cron expression", change={', schedule="30 4 * * *"': ""}),
    Wrong("gives fetch three tries", "the first one and two retries", change={"retries=2": "retries=3"}),
    Wrong("pauses between tries", "pause for one minute", change={"minutes=1": "1"}),
    Wrong(
        "parses the body", "returns a string unless", change={"response_filter=lambda response: response.json(),": ""}
    ),
    Wrong("runs", "not subscriptable", change={"order(fetch.output)": "fetch >> order(fetch)"}),
    Wrong("orders only in frost", "which is not below 0", change={"< 0": "<= 0"}),
    Wrong("never repeats the order", "sent it again", change={"retries=0": "retries=2"}),
    Wrong("fails on an error status code", "nobody would know", change={"response.raise_for_status()": "pass"}),
    Wrong(
        "asks about the given station",
        "never asked for",
        change={'data={"station": station}': 'data={"station": "OSL"}'},
    ),
    Wrong("has the schedule", "is not 04:30 UTC", change={"* * *": "* * 1-5"}),
    Wrong(
        "pauses between tries",
        "Each should be one minute",
        change={"retries=2,": "retries=2, retry_exponential_backoff=2,"},
    ),
    Wrong("orders one report", "sent no POST", change={"order(fetch.output)": "pass"}),
    Wrong("runs", "415", change={"json={": "data={"}),
    Wrong("orders one report", "sent no POST", change={'reading["temp_c"] < 0': 'round(reading["temp_c"]) < 0'}),
    Wrong(
        "retries the reading",
        "got a 400",
        change={
            "response_filter=": "response_check=lambda response: response.status_code < 500,\nresponse_filter=",
            '{"timeout": 10}': '{"timeout": 10, "check_response": False}',
        },
    ),
    Wrong(
        "fails on an error status code",
        "The order got a 429",
        change={"response.raise_for_status()": "assert response.status_code < 500"},
    ),
]
