from contextlib import suppress

from airflow.sdk.exceptions import AirflowFailException
from airflow.sdk.log import mask_secret


def refresh(ask, load, save):
    stored = load()
    response = ask({"grant_type": "refresh_token", "refresh_token": stored})
    body = {}
    with suppress(ValueError):
        body = response.json()
    if response.status_code == 400 and body.get("error") == "invalid_grant":
        raise AirflowFailException("Somebody must allow access again.")
    response.raise_for_status()
    access, following = body["access_token"], body.get("refresh_token", stored)
    mask_secret(access)
    mask_secret(following)
    save(following)
    return access
