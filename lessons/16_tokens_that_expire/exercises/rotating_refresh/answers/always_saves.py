from contextlib import suppress

from airflow.sdk.exceptions import AirflowFailException
from airflow.sdk.log import mask_secret


def refresh(ask, load, save):
    stored = load()
    response = ask({"grant_type": "refresh_token", "refresh_token": stored})
    answer = {}
    with suppress(ValueError):
        answer = response.json()
    if response.status_code == 400 and answer.get("error") == "invalid_grant":
        raise AirflowFailException("Somebody must allow access again.")
    response.raise_for_status()
    access, following = answer["access_token"], answer.get("refresh_token", stored)
    mask_secret(access)
    mask_secret(following)
    save(following)
    return access
