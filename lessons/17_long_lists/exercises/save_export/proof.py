from hooklab.checking import Right, Wrong

WHOLE = 'draft.stat().st_size == export["bytes"]'

RIGHT = [Right(file="counts_as_it_writes"), Right(change={"draft.move(target)": "draft.rename(target)"})]
WRONG = [
    Wrong("sends no credentials", "got your token", change={"signed_in=False,": ""}),
    Wrong(
        "keeps the target",
        "still arriving",
        change={"draft.open(": "target.open(", "draft.stat()": "target.stat()", "draft.move(target)": "pass"},
    ),
    Wrong("keeps the target", "still arriving", change={"for _ in": "target.unlink(missing_ok=True)\nfor _ in"}),
    Wrong(
        "keeps the target",
        "Let the move replace it",
        change={"draft.move(target)": "target.unlink(missing_ok=True)\ndraft.move(target)"},
    ),
    Wrong("returns the path", "not `str(target)`", change={"return str(target)": "return target.read_bytes()"}),
    Wrong("streams", "Pass `stream=True`", change={", stream=True": ""}),
    Wrong("streams", "Pass `stream=True`", change={"response.iter_content(CHUNK)": "[response.content]"}),
    Wrong("streams", "Keep to `CHUNK`", change={"iter_content(CHUNK)": "iter_content(4 * CHUNK)"}),
    Wrong("moves the draft", "A copy can stop", change={"draft.move(target)": "draft.copy(target)"}),
    Wrong("starts again", "`ChunkedEncodingError`", change={"continue": "raise"}),
    Wrong("starts again", "`OSError`", change={'"wb"': '"ab"'}),
    Wrong("measures the file", "cut quietly", change={WHOLE: "True"}),
    Wrong("measures the file", "cut quietly", change={'export["bytes"]': 'int(response.headers["Content-Length"])'}),
    Wrong("gives up", "as if all were well", change={"raise OSError": "return str"}),
    Wrong("gives up", "4 attempts", change={"range(3)": "range(4)"}),
    Wrong("leaves no draft", "every download was cut", change={"draft.unlink(missing_ok=True)": "pass"}),
    Wrong(
        "leaves no draft",
        "followed by a 404",
        change={"draft.unlink(missing_ok=True)": "pass", "raise OSError": "draft.unlink()\nraise OSError"},
    ),
    Wrong(
        "asks for a new URL",
        "before each attempt",
        change={"export = describe(hook, location)": "", "for _ in": "export = describe(hook, location)\nfor _ in"},
    ),
    Wrong("lets other errors through", "Catch only a cut", change={"except ChunkedEncodingError": "except Exception"}),
]
