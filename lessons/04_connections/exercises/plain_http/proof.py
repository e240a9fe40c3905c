from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'"schema": "https", "host": host': '"host": f"https://{host}"'})]
WRONG = [
    Wrong("has the type http", "even for HTTPS", change={'"http"': '"https"'}),
    Wrong("uses HTTPS", "unencrypted", change={'"schema": "https",': ""}),
    Wrong("gives a value that Airflow can read", "Airflow cannot read", change={'"schema"': '"scheme"'}),
]
