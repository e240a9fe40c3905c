from airflow.sdk.exceptions import AirflowFailException
from airflow.sdk.log import mask_secret


def refresh(ask, load, save):
    raise NotImplementedError
