from uuid import uuid4

from airflow.sdk.log import mask_secret
from requests.exceptions import ChunkedEncodingError

CHUNK = 2**20  # a megabyte


def describe(hook, location):  # the same as in the lesson
    export = hook.send("GET", location).json()
    mask_secret(export["url"].rpartition("signature=")[2])
    return export


def stream_to(hook, url, path):  # the lesson's download, with a larger chunk
    response = hook.send("GET", url, signed_in=False, stream=True)
    with response, path.open("wb") as file:  # closes both afterwards
        for chunk in response.iter_content(CHUNK):
            file.write(chunk)


def save_export(hook, location, target):
    temporary = target.with_name(f".{target.name}.{uuid4().hex}.part")
    raise NotImplementedError
