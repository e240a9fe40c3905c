from uuid import uuid4

from airflow.sdk.log import mask_secret
from requests.exceptions import ChunkedEncodingError

CHUNK = 2**20  # a megabyte


def describe(hook, location):
    export = hook.send("GET", location).json()
    mask_secret(export["url"].rpartition("signature=")[2])
    return export


def save_export(hook, location, target):
    draft = target.with_name(f".{target.name}.{uuid4().hex}.part")
    raise NotImplementedError
