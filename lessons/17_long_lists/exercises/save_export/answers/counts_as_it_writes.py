from requests.exceptions import ChunkedEncodingError


def save_export(hook, location, target, attempts=3):
    export = hook.send("GET", location).json()
    temporary = target.parent / "temporary"
    try:
        with temporary.open("wb") as file:
            response = hook.send("GET", export["url"], signed_in=False, stream=True)
            size = sum(file.write(chunk) for chunk in response.iter_content(65536))
        if size < export["bytes"]:
            raise EOFError(f"Only {size} bytes arrived.")
        temporary.replace(target)
    except (ChunkedEncodingError, EOFError):
        if attempts == 1:
            raise
        save_export(hook, location, target, attempts - 1)
    finally:
        temporary.unlink(missing_ok=True)
    return str(target)
