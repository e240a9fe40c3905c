from requests.exceptions import ChunkedEncodingError


def save_export(hook, location, target, attempts=3):
    export = hook.send("GET", location).json()
    draft = target.parent / "draft"
    try:
        with draft.open("wb") as file:
            response = hook.send("GET", export["url"], signed_in=False, stream=True)
            size = sum(file.write(chunk) for chunk in response.iter_content(65536))
        if size < export["bytes"]:
            raise EOFError(f"Only {size} bytes arrived.")
        draft.replace(target)
    except (ChunkedEncodingError, EOFError):
        if attempts == 1:
            raise
        save_export(hook, location, target, attempts - 1)
    finally:
        draft.unlink(missing_ok=True)
    return str(target)
