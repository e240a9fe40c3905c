from .._drills import QUAYBOOK, serve

NAME = "PierHook"


def check(t, PierHook):
    def expect_every_pier(point, advice):
        got, error = t.attempt(lambda: list(PierHook(conn_id).piers()))
        wanted = [visit["pier"] for visit in api.records]
        did = f"raised `{error!r:.150}`" if error else f"returned `{got!r:.80}`"
        if isinstance(error, NotImplementedError):
            raise error
        t.expect(got == wanted, point, f"`piers` {did}, and not the piers of all {len(wanted)} visits. {advice}")

    api, conn_id = serve(t, QUAYBOOK)
    expect_every_pier("reads every page", "Check the paths, and the name of the query's variable.")

    api, conn_id = serve(t, QUAYBOOK)
    api.fail_next(503, after=1)
    expect_every_pier("retries a page", "The second page got a `503`, and a query is safe to retry.")

    api, conn_id = serve(t, QUAYBOOK)
    seconds = t.random.randint(20, 50)
    api.fail_next(429, retry_after=seconds, after=1)
    expect_every_pier("survives a throttled page", "The second page was throttled. Look at `asked_wait`.")
    waited = t.wire[2].at - t.wire[1].at
    message = f"Quaybook asked for {seconds} s in `retry_in`, and your hook waited {waited:.0f} s."
    t.expect(waited >= seconds, "waits as long as asked", message)
