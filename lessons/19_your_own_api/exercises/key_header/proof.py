from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'"X-Api-Key": connection.password': '"x-api-key": connection.password.strip()'})]
WRONG = [
    Wrong("sends an X-Api-Key header", "had no `X-Api-Key`", change={"X-Api-Key": "Authorization"}),
    Wrong("uses the password as the key", "not even `Bearer`", file="starter", change={"Authorization": "X-Api-Key"}),
    Wrong("leaves out Authorization", "still had", change={"password}": 'password, "Authorization": "Bearer key"}'}),
]
