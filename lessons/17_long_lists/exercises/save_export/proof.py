from hooklab.checking import Right, Wrong

WHOLE = 'temporary.stat().st_size == export["bytes"]'

SEND = 'hook.send("GET", url, signed_in=False, stream=True)'
PLAIN_GET = {
    "from uuid": "import requests\nfrom uuid",
    SEND: "requests.get(url, stream=True, timeout=30)\nresponse.raise_for_status()",
}
STRAIGHT = {
    '["url"], temporary)': '["url"], target)',
    "temporary.stat()": "target.stat()",
    "temporary.move(target)": "pass",
}

RIGHT = [
    Right(file="counts_as_it_writes"),
    Right(change={"temporary.move(target)": "temporary.rename(target)"}),
    Right(change=PLAIN_GET),
]
WRONG = [
    Wrong("sends no credentials", "got your token", change={"signed_in=False, ": ""}),
    Wrong("leaves the target alone until the move", "still arriving", change=STRAIGHT),
    Wrong("leaves the target alone until the move", "still arriving", change=STRAIGHT | PLAIN_GET),
    Wrong(
        "leaves the target alone until the move",
        "still arriving",
        change={"for _ in": "target.unlink(missing_ok=True)\nfor _ in"},
    ),
    Wrong(
        "leaves the target alone until the move",
        "Let the move replace it",
        change={"temporary.move(target)": "target.unlink(missing_ok=True)\ntemporary.move(target)"},
    ),
    Wrong("returns the path", "not `str(target)`", change={"return str(target)": "return target.read_bytes()"}),
    Wrong("streams the file", "Pass `stream=True`", change={", stream=True": ""}),
    Wrong("streams the file", "Pass `stream=True`", change={"response.iter_content(CHUNK)": "[response.content]"}),
    Wrong("streams the file", "Keep to `CHUNK`", change={"iter_content(CHUNK)": "iter_content(4 * CHUNK)"}),
    Wrong(
        "replaces the target atomically", "A copy can stop", change={"temporary.move(target)": "temporary.copy(target)"}
    ),
    Wrong(
        "replaces the target atomically",
        "A copy can stop",
        change=PLAIN_GET | {"temporary.move(target)": "temporary.copy(target)"},
    ),
    Wrong("retries a cut download", "`ChunkedEncodingError`", change={"continue": "raise"}),
    Wrong("retries a cut download", "`OSError`", change={'"wb"': '"ab"'}),
    Wrong("checks the size", "cut silently", change={WHOLE: "True"}),
    Wrong(
        "checks the size",
        "cut silently",
        change={
            "def save_export": "    return response\n\n\ndef save_export",
            'stream_to(hook, export["url"]': 'response = stream_to(hook, export["url"]',
            'export["bytes"]': 'int(response.headers["Content-Length"])',
        },
    ),
    Wrong("stops after three attempts", "as if all were well", change={"raise OSError": "return str"}),
    Wrong("stops after three attempts", "4 attempts", change={"range(3)": "range(4)"}),
    Wrong(
        "cleans up the temporary file", "every download was cut", change={"temporary.unlink(missing_ok=True)": "pass"}
    ),
    Wrong(
        "cleans up the temporary file",
        "followed by a 404",
        change={"temporary.unlink(missing_ok=True)": "pass", "raise OSError": "temporary.unlink()\nraise OSError"},
    ),
    Wrong(
        "asks for a new URL",
        "before each attempt",
        change={"export = describe(hook, location)": "", "for _ in": "export = describe(hook, location)\nfor _ in"},
    ),
    Wrong(
        "lets other errors propagate", "Catch only a cut", change={"except ChunkedEncodingError": "except Exception"}
    ),
]
