from hooklab.checking import Right, Wrong

SAVE, MASK = 'save(body["refresh_token"])', 'mask_secret(body["refresh_token"])'
SPENT, ROTATES = 'response.status_code == 400 and "invalid_grant" in response.text', 'if "refresh_token" in body:'

RIGHT = [Right(file="always_saves"), Right(change={ROTATES: 'if body.get("refresh_token"):'})]
WRONG = [
    Wrong("saves the next token", "could not authenticate", change={SAVE: "pass"}),
    Wrong("saves the next token", "could not authenticate", change={SAVE: 'save(body["access_token"])'}),
    Wrong(
        "sends the stored token",
        "Another task may have replaced it",
        change={"load()": 'getattr(refresh, "last", None) or load()', SAVE: f"{SAVE}\nrefresh.last = load()"},
    ),
    Wrong("works without rotation", "raised `KeyError`", change={ROTATES: "if True:"}),
    Wrong(
        "never loses a good refresh token",
        "you overwrote",
        file="always_saves",
        change={'_token", stored)': '_token", "")'},
    ),
    Wrong("masks the token", "The new refresh token", change={MASK: "pass"}),
    Wrong("masks the token", "The access token", change={'mask_secret(body["access_token"])': "pass"}),
    Wrong("masks the token", "When `save` fails", change={f"{MASK} {SAVE}": f"{SAVE}\n{MASK}"}),
    Wrong(
        "reports a failed save",
        "Let its error propagate",
        change={SAVE: f"try:\n    {SAVE}\nexcept OSError:\n    pass"},
    ),
    Wrong("raises the right error", "503 with an HTML page", change={SPENT: '"error" in response.json()'}),
    Wrong("raises the right error", "another `error`", change={SPENT: "response.status_code == 400"}),
    Wrong("raises the right error", "not a 400", change={"response.status_code == 400": "not response.ok"}),
    Wrong("raises the right error", "Raise `AirflowFailException`", change={SPENT: "False"}),
    Wrong(
        "never loses a good refresh token", "you changed", change={"raise AirflowFail": 'save("")\nraise AirflowFail'}
    ),
    Wrong("returns the token", "Return the response's", change={'return body["access_token"]': "return body"}),
]
