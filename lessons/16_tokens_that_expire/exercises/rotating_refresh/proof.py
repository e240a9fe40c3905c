from hooklab.checking import Right, Wrong

SAVE, MASK = 'save(answer["refresh_token"])', 'mask_secret(answer["refresh_token"])'
SPENT, ROTATES = 'response.status_code == 400 and "invalid_grant" in response.text', 'if "refresh_token" in answer:'

RIGHT = [Right(file="always_saves"), Right(change={ROTATES: 'if answer.get("refresh_token"):'})]
WRONG = [
    Wrong("saves the next token", "locked out", change={SAVE: "pass"}),
    Wrong("saves the next token", "locked out", change={SAVE: 'save(answer["access_token"])'}),
    Wrong(
        "sends the stored token",
        "Another task may have traded",
        change={"load()": 'getattr(refresh, "last", None) or load()', SAVE: f"{SAVE}\nrefresh.last = load()"},
    ),
    Wrong("copes without rotation", "raised `KeyError`", change={ROTATES: "if True:"}),
    Wrong("keeps the stored token", "you overwrote", file="always_saves", change={'_token", stored)': '_token", "")'}),
    Wrong("masks the token", "The new refresh token", change={MASK: "pass"}),
    Wrong("masks the token", "The access token", change={'mask_secret(answer["access_token"])': "pass"}),
    Wrong("masks the token", "When `save` fails", change={f"{MASK} {SAVE}": f"{SAVE}\n{MASK}"}),
    Wrong("reports a failed save", "Let its error out", change={SAVE: f"try:\n    {SAVE}\nexcept OSError:\n    pass"}),
    Wrong("raises the right error", "503 with an HTML page", change={SPENT: '"error" in response.json()'}),
    Wrong("raises the right error", "another `error`", change={SPENT: "response.status_code == 400"}),
    Wrong("raises the right error", "not a 400", change={"response.status_code == 400": "not response.ok"}),
    Wrong("raises the right error", "Raise `AirflowFailException`", change={SPENT: "False"}),
    Wrong("keeps the stored token", "you changed", change={"raise AirflowFail": 'save("")\nraise AirflowFail'}),
    Wrong("returns the token", "Return the answer's", change={'return answer["access_token"]': "return answer"}),
]
