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
    try:
        for _ in range(3):
            export = describe(hook, location)
            try:
                with (
                    hook.send("GET", export["url"], signed_in=False, stream=True) as response,
                    draft.open("wb") as file,
                ):
                    for chunk in response.iter_content(CHUNK):
                        file.write(chunk)
            except ChunkedEncodingError:
                continue
            if draft.stat().st_size == export["bytes"]:
                draft.move(target)
                return str(target)
        raise OSError(f"The export at {location} was cut short three times.")
    finally:
        draft.unlink(missing_ok=True)
