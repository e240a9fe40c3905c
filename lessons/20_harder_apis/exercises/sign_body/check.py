from .._drills import FIXDESK, serve

NAME = "TicketHook"


def check(t, TicketHook):
    api, conn_id = serve(t, FIXDESK)
    hook = TicketHook(conn_id)

    def expect_accepted(point, what, advice, method, **options):
        _, error = t.attempt(lambda: hook.request(method, "v1/tickets", **options))
        for sent in t.wire:
            if sent.reply.status == 401:
                t.fail(point, f"Fixdesk refused {what}: `{sent.reply.json['description']}` {advice}")
        if error:
            raise error
        t.tick(point)

    expect_accepted("signs a GET", "a plain GET", "Compare your code with `signed_headers`.", "GET")

    advice, params = "`request.path_url` has both the path and the query string.", {api.drill.pagination.size: 3}
    expect_accepted("signs the query string", "a GET with a query string", advice, "GET", params=params)

    ticket = {"subject": f"Café {t.word()}", "priority": "low"}
    expect_accepted("signs the body", "a POST", "End the message with `request.body`.", "POST", json=ticket)

    api.fail_next(429, retry_after=45)
    expect_accepted("signs each attempt again", "a retry after 45 seconds", "Read the time inside `sign`.", "GET")
