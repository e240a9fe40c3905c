from airflow.sdk.exceptions import AirflowFailException
from airflow.sdk.log import mask_secret


def refresh(ask, load, save):
    response = ask({"grant_type": "refresh_token", "refresh_token": load()})
    if response.status_code == 400 and "invalid_grant" in response.text:
        raise AirflowFailException("The refresh token is spent. Allow access again, and store the new one.")
    response.raise_for_status()
    answer = response.json()
    mask_secret(answer["access_token"])
    if "refresh_token" in answer:
        mask_secret(answer["refresh_token"])
        save(answer["refresh_token"])
    return answer["access_token"]
