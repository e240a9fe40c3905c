from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'"host": base_url,': '"schema": "https", "host": base_url.removeprefix("https://"),'}),
    Right(file="with_as_json"),
]
WRONG = [
    Wrong("returns a JSON string", "what `json.dumps` gives", change={"json.dumps(fields)": "fields"}),
    Wrong("gives a value that Airflow can read", "Airflow cannot read", change={"json.dumps(fields)": "str(fields)"}),
    Wrong("has the type http", "even for HTTPS", change={'"http"': '"https"'}),
    Wrong("uses HTTPS", "unencrypted", change={": base_url": ': base_url.removeprefix("https://")'}),
    Wrong(
        "gives a value that Airflow can read",
        "Airflow cannot read",
        change={'"extra": {"timeout": timeout}': '"timeout": timeout'},
    ),
    Wrong("sets the timeout", "should find the number", change={": timeout}": ": str(timeout)}"}),
    Wrong("sets the timeout", "should find the number", change={": timeout}": ": int(timeout)}"}),
    Wrong(
        "builds the right URL",
        "start of the host name",
        change={": base_url,": ': base_url.lstrip("https://"), "schema": "https",'},
    ),
    Wrong("verifies the server", "turns `verify` off", change={": timeout}": ': timeout, "verify": False}'}),
    Wrong(
        "sends no other header",
        "the header `accept`",
        change={": timeout}": ': timeout, "Accept": "application/json"}'},
    ),
    Wrong("sends no other header", "the header `base_url`", change={": timeout}": ': timeout, "base_url": base_url}'}),
    Wrong(
        "keeps the password",
        "store it as it is",
        change={"import json": "import json\nfrom urllib.parse import quote", ": password": ": quote(password)"},
    ),
    Wrong(
        "builds the right URL",
        "write the port inside `host`",
        change={
            "import json": "import json\nfrom urllib.parse import urlsplit",
            '"host": base_url,': (
                '"schema": "https", "host": (u := urlsplit(base_url)).hostname + u.path, "port": u.port,'
            ),
        },
    ),
    Wrong(
        "keeps the login",
        "The login",
        change={"import json": "import json\nfrom urllib.parse import quote", ": login": ": quote(login)"},
    ),
    Wrong("keeps the password", "store it as it is", change={": password": ": password.strip()"}),
    Wrong("builds the right URL", "the service is at", change={": base_url": ": base_url.lower()"}),
]
