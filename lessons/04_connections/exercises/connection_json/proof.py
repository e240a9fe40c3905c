from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'"host": base_url,': '"schema": "https", "host": base_url.removeprefix("https://"),'}),
    Right(file="with_as_json"),
]
WRONG = [
    Wrong("returns JSON text", "what `json.dumps` gives", change={"json.dumps(fields)": "fields"}),
    Wrong("can be read", "Airflow cannot read", change={"json.dumps(fields)": "str(fields)"}),
    Wrong("has the type http", "even for HTTPS", change={'"http"': '"https"'}),
    Wrong("uses HTTPS", "unencrypted", change={": base_url": ': base_url.removeprefix("https://")'}),
    Wrong("can be read", "Airflow cannot read", change={'"extra": {"timeout": timeout}': '"timeout": timeout'}),
    Wrong("sets the timeout", "should find the number", change={": timeout}": ": str(timeout)}"}),
    Wrong("sets the timeout", "should find the number", change={": timeout}": ": int(timeout)}"}),
    Wrong(
        "builds the address",
        "start of the host name",
        change={": base_url,": ': base_url.lstrip("https://"), "schema": "https",'},
    ),
    Wrong("verifies the server", "turns `verify` off", change={": timeout}": ': timeout, "verify": False}'}),
    Wrong(
        "sends nothing else", "the header `accept`", change={": timeout}": ': timeout, "Accept": "application/json"}'}
    ),
    Wrong("sends nothing else", "the header `base_url`", change={": timeout}": ': timeout, "base_url": base_url}'}),
    Wrong(
        "keeps the password",
        "store it as it is",
        change={"import json": "import json\nfrom urllib.parse import quote", ": password": ": quote(password)"},
    ),
    Wrong(
        "builds the address",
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
    Wrong("builds the address", "the service is at", change={": base_url": ": base_url.lower()"}),
]
