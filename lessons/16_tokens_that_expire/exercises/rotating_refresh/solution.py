from airflow.sdk.exceptions import AirflowFailException
from airflow.sdk.log import mask_secret


def refresh(ask, load, save):
    response = ask({"grant_type": "refresh_token", "refresh_token": load()})
    if response.status_code == 400 and "invalid_grant" in response.text:
        raise AirflowFailException("Allow access again, and store the new token.")
    response.raise_for_status()
    body = response.json()
    mask_secret(body["access_token"])
    if "refresh_token" in body:
        mask_secret(body["refresh_token"])
        save(body["refresh_token"])
    return body["access_token"]
