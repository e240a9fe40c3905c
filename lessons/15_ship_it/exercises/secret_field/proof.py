from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"signing_secret": "signing_token"})]
WRONG = [
    Wrong("keeps the label", "should stay", file="starter", change={"Signing key": "Signing secret"}),
    Wrong("hides the value from the REST API", "in plain text", change={"signing_secret": "hidden_key"}),
    Wrong("shows dots in the form", "should still have", change={', "format": "password"': ""}),
]
