from urllib.parse import quote_plus

from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk.log import mask_secret
from requests.auth import HTTPBasicAuth


def oauth_basic(client_id, secret):  # the same as in the lesson
    return HTTPBasicAuth(quote_plus(client_id), quote_plus(secret))


def get_token(conn_id):
    hook = HttpHook("POST", conn_id, auth_type=oauth_basic)
    grant = {"grant_type": "client_credentials"}
    response = hook.run("oauth/token", data=grant, extra_options={"timeout": 30})
    token = response.json()["access_token"]
    mask_secret(token)
    return token
