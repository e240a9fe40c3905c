from hooklab.checking import Right, Wrong

IS_CLOSED, LOGGING = "if error.status == 404:", 'self.log.debug("Read %s", station)'
CATCH = "except ApiError as error:"
CATCH_MORE = "except OSError:\n    continue\nexcept ApiError as error:"

RIGHT = [
    Right(change={LOGGING: "pass", "120": "(5, 60)"}),
    Right(change={LOGGING: 'self.log.info("Read %s", response.url)', IS_CLOSED: "if error.status in (404, 410):"}),
]
WRONG = [
    Wrong("has a timeout", "no limit at all", file="starter", change={"return found": "return dict(found)"}),
    Wrong("waits for a slow reading", "You wait 30 s", change={", timeout=120": ""}),
    Wrong("waits for a slow reading", "You wait 45 s", change={"120": "45"}),
    Wrong("skips a closed station", "ended the whole call", change={IS_CLOSED: "if False:"}),
    Wrong("returns the temperatures", "The second of three", change={"continue": "break"}),
    Wrong("lets other errors propagate", "A 401 kept happening", change={IS_CLOSED: "if True:"}),
    Wrong("lets other errors propagate", "A 403 kept happening", change={IS_CLOSED: "if error.status in (403, 404):"}),
    Wrong("lets other errors propagate", "A 500 kept happening", change={IS_CLOSED: "if error.status in (404, 500):"}),
    Wrong(
        "lets other errors propagate",
        "A 503 kept happening",
        change={IS_CLOSED: "if error.status not in (401, 403, 429):"},
    ),
    Wrong("lets other errors propagate", "A 400 kept happening", change={IS_CLOSED: "if error.status in (400, 404):"}),
    Wrong("lets other errors propagate", "A dropped connection kept happening", change={CATCH: CATCH_MORE}),
    Wrong(
        "keeps the token out of logs",
        "reached a log",
        change={LOGGING: 'self.log.debug("%s", response.request.headers)'},
    ),
    Wrong("keeps the token out of logs", "reached a log", change={LOGGING: "print(response.request.headers)"}),
]
