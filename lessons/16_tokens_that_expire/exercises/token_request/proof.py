from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"data=grant": 'data={"grant_type": "client_credentials", "scope": "invoices:read"}'})]
WRONG = [
    Wrong("sends a form", "no form body", change={"data=grant": "json=grant"}),
    Wrong("masks the token", "would show in a task's log", change={"mask_secret(token)": ""}),
    Wrong("returns the token", "`get_token` returned", change={"return token": "return response.json()"}),
]
