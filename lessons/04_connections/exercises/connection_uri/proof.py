from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"@{host}/https?": "@https%3A%2F%2F{host}?"}),
    Right(change={"http://{credentials}@{host}/https?": "http://https://{credentials}@{host}:443?"}),
    Right(file="with_get_uri"),
    Right(change={"urlencode(headers)": "urlencode(headers, quote_via=quote)"}),
]
WRONG = [
    Wrong("has the type http", "even for HTTPS", change={"http://": "https://", "/https?": "?"}),
    Wrong("uses HTTPS", "unencrypted", change={"/https?": "?"}),
    Wrong("keeps the password", "Percent-encode it once", change={'quote(password, safe="")': "password"}),
    Wrong(
        "gives a value that Airflow can read", "isn't defined", change={'quote(password, safe="")': "quote(password)"}
    ),
    Wrong("keeps the login", "The login", change={'quote(login, safe="")': "login"}),
    Wrong("keeps the password", "The password", change={"import quote,": "import quote_plus as quote,"}),
    Wrong("sends the headers", "extra has `None`", change={"?{urlencode(headers)}": ""}),
    Wrong(
        "sends the headers",
        "The header `X-Depot`",
        change={"urlencode(headers)": "'&'.join(map('='.join, headers.items()))"},
    ),
    Wrong(
        "keeps the login",
        "The login",
        change={"import quote,": "import quote, quote_plus,", 'quote(login, safe="")': "quote_plus(login)"},
    ),
    Wrong("keeps the login", "The login", change={'quote(login, safe="")': 'quote(login, safe=":")'}),
    Wrong("gives a value that Airflow can read", "isn't defined", file="escapes_by_hand"),
    Wrong("sends the headers", "should be `''`", change={"(headers)}": "({k: v for k, v in headers.items() if v})}"}),
]
