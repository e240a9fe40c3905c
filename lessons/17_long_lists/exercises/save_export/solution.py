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
    try:
        for _ in range(3):
            export = describe(hook, location)
            try:
                stream_to(hook, export["url"], temporary)
            except ChunkedEncodingError:
                continue
            if temporary.stat().st_size == export["bytes"]:
                temporary.move(target)
                return str(target)
        raise OSError(f"The export at {location} was cut short three times.")
    finally:
        temporary.unlink(missing_ok=True)
