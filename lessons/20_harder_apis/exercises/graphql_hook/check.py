from .._drills import QUAYBOOK, serve

NAME = "VisitHook"


def is_visit(got, record):
    return isinstance(got, dict) and all(got.get(name) == record[name] for name in ("visit_id", "boat"))


def did(got, error):
    return f"raised `{error!r:.150}`" if error else f"returned `{got!r:.150}`"


def check(t, VisitHook):
    api, conn_id = serve(t, QUAYBOOK)
    hook, wanted = VisitHook(conn_id), t.random.choice(api.records)
    got = hook.get_visit(wanted["visit_id"])
    t.expect(is_visit(got, wanted), "gets a visit", f"`get_visit` {did(got, None)}, and not the visit itself.")

    got, error = t.attempt(lambda: hook.get_visit(f"vis_{t.word()}"))
    message = f"For a missing visit, `get_visit` {did(got, error)}. Return `None` for the code `NOT_FOUND`."
    t.expect(got is None and not error, "returns None for a missing visit", message)

    api.fail_next(403, times=None)
    got, error = t.attempt(lambda: hook.get_visit(wanted["visit_id"]))
    message = f"Quaybook sent the code `FORBIDDEN`, and `get_visit` {did(got, error)}. Let that error propagate."
    t.expect(error is not None, "raises on other errors", message)

    api.recover()
    api.fail_next(503)
    got, error = t.attempt(lambda: hook.get_visit(wanted["visit_id"]))
    message = f"After one `503`, `get_visit` {did(got, error)}. A query only reads, so it is safe to retry."
    t.expect(is_visit(got, wanted), "retries a query", message)

    before, fields = len(api.records), {"boat": f'The "{t.word()}"', "pier": "north"}
    got = hook.create_visit(dict(fields))
    new = api.records[before:]
    is_made = len(new) == 1 and fields.items() <= new[0].items() and is_visit(got, new[0])
    message = f"`create_visit` should create one visit with the given fields, and return it. It {did(got, None)}."
    t.expect(is_made, "creates a visit", message)

    before = len(api.records)
    api.lose_next_answer()
    got, error = t.attempt(lambda: hook.create_visit({"boat": t.word(), "pier": "south"}))
    new = api.records[before:]
    if len(new) > 1:
        message = f"A response was lost, and one call created {len(new)} visits. This mutation is not safe to retry."
        t.fail("handles a lost response", message)
    message = f"A response was lost, and `create_visit` {did(got, error)}. Raise if you cannot know the result."
    t.expect(bool(error or (new and is_visit(got, new[0]))), "handles a lost response", message)
