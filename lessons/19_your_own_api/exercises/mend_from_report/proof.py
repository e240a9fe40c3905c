from hooklab.checking import Right, Wrong

IS_CLOSED, LOGGING = "if error.status == 404:", 'self.log.debug("Read %s", station)'
CATCH = "except ApiError as error:"
CATCH_MORE = "except OSError:\n    continue\nexcept ApiError as error:"

RIGHT = [
    Right(change={LOGGING: "pass", "120": "(5, 60)"}),
    Right(change={LOGGING: 'self.log.info("Read %s", response.url)', IS_CLOSED: "if error.status in (404, 410):"}),
]
WRONG = [
    Wrong("has a timeout", "no limit at all", file="starter", change={"raise NotImplementedError": "pass"}),
    Wrong("waits long enough", "You wait 30 s", change={", timeout=120": ""}),
    Wrong("waits long enough", "You wait 45 s", change={"120": "45"}),
    Wrong("skips a closed station", "ended the whole call", change={IS_CLOSED: "if False:"}),
    Wrong("returns the temperatures", "The second of three", change={"continue": "break"}),
    Wrong("raises other faults", "A 401 never", change={IS_CLOSED: "if True:"}),
    Wrong("raises other faults", "A 503 never", change={IS_CLOSED: "if error.status not in (401, 429):"}),
    Wrong("raises other faults", "A 400 never", change={IS_CLOSED: "if error.status in (400, 404):"}),
    Wrong("raises other faults", "A dropped connection never", change={CATCH: CATCH_MORE}),
    Wrong("keeps the secret", "reached a log", change={LOGGING: 'self.log.debug("%s", response.request.headers)'}),
    Wrong("keeps the secret", "reached a log", change={LOGGING: "print(response.request.headers)"}),
]
