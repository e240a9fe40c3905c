import re
from dataclasses import replace

from .._billing import STRANGER, WatchedHook, expect_each_once, expect_lazy, keep_invoices, pages_asked, read

NAME = "follow_links"
NEXT = re.compile(r'<[^>]*\?([^>]*)>; rel="next"')
LIMIT = 3


def readdressed(reply, address):
    if "Link" not in reply.headers:
        return reply
    links = NEXT.sub(lambda link: f'<{address}?{link[1]}>; rel="next"', reply.headers["Link"])
    return replace(reply, headers=reply.headers | {"Link": links})


def relink(t, address, after=0):
    """Give each next link this address in front of its query, once `after` pages have gone by."""

    def handler(request, original):
        reply = original(request)
        if len(pages_asked(t)) < after or request.host == STRANGER:
            return reply
        return readdressed(reply, address)

    return t.intercept("billing", handler)


def check(t, follow_links):
    keep_invoices(t, 9)
    hook, host = WatchedHook(t), t.host("billing")

    def rows(limit=LIMIT, **more):
        t.wire.clear()
        return follow_links(hook, "v1/invoices", {"limit": limit, **more})

    def expect_all(point, situation, advice, **params):
        wanted = [invoice["id"] for invoice in t.billing.live]
        got, error = t.attempt(lambda: read(t, rows(**params)))
        if error and t.wire and t.wire[-1].reply.status == 400:
            t.fail(
                "sends the link unchanged",
                "The API returned 400. A link has its own query string, so send `params` once.",
            )
        if error and not t.wire:
            raise error
        t.expect(not error, point, f"{situation}, you raised `{error!r:.120}`. {advice}")
        expect_each_once(t, got, wanted, point, situation, advice)
        return got

    got = expect_all("reads every page", "With three ordinary pages", "Follow `next` to the end.", order="-id")
    message = f"`params` asked for the newest first, and you gave {got}. Send `params`, and keep the API's order."
    t.expect(got == sorted(got, reverse=True), "uses the params", message)
    expect_lazy(t, rows())

    t.billing.expire_tokens(after=1)
    t.billing.delete_invoices([1], after=1)
    situation = "When the token expired and a row was deleted after the first page"
    expect_all("survives an expired token and a deletion", situation, "Give each link to `hook.send`.")

    for address in ("/v1/invoices", ""):
        with relink(t, address):
            advice = "Join it to the URL of its page."
            expect_all("follows a relative link", f"With the link `{address}?...`", advice, limit=5)
    with relink(t, f"https://{host.upper()}:443/v1/invoices"):
        advice = "That is the same origin."
        expect_all("accepts another spelling of its origin", "With capitals and `:443` in the link", advice, limit=5)

    expect_its_own_page(t, rows)
    expect_past_an_empty_page(t, rows)
    expect_no_straying(t, hook, rows)
    expect_no_circling(t, rows)


def expect_its_own_page(t, rows):
    """The first link leads to another path, and the second is relative to that one."""
    onward = f"/v1/{t.word()}"

    def moving(request, original):
        reply = original(replace(request, url=request.url.replace(onward, "/v1/invoices")))
        address = "" if "after_id" in request.query else onward
        return readdressed(reply, address)

    with t.intercept("billing", moving):
        read(t, rows())
    path = t.wire[-1].request.path
    message = f"The page at `{onward}` had the link `?...`, and you asked at `{path}`. Join each link to its own page."
    t.expect(path == onward, "follows a relative link", message)


def expect_past_an_empty_page(t, rows):
    def empty_first(request, original):
        reply = original(request)
        return reply if "after_id" in request.query else replace(reply, body=b"[]")

    with t.intercept("billing", empty_first):
        got = read(t, rows(limit=5))
    wanted = [invoice["id"] for invoice in t.billing.live[5:]]
    expect_each_once(
        t, got, wanted, "continues after an empty page", "After an empty page", "It still had a `next` link."
    )


def expect_no_straying(t, hook, rows):
    host = t.host("billing")
    strays = [
        (f"https://{STRANGER}", "That is another host.", 1),
        (f"//{STRANGER}", "A link that starts with `//` names a host. Make it a whole URL, and then check it.", 0),
        (f"https://{host}.{t.word()}.test", "That host only starts like yours.", 0),
        (f"https://{t.word()}.{host}", "That host only ends like yours.", 0),
        (f"https://{host}@{STRANGER}", "The host is what follows the `@`.", 0),
        (f"https://{host}:8443", "Another port is another origin.", 0),
        (f"http://{host}:443", "Another scheme is another origin, and `http` is not encrypted.", 0),
        (f"http://{host}", "Another scheme is another origin, and `http` is not encrypted.", 0),
        (f"https://{STRANGER}\\@{host}", "`urlsplit` finds your host there, and `parse_url` does not.", 0),
    ]
    for address, why, after in strays:
        with relink(t, f"{address}/v1/invoices", after):
            got, error = t.attempt(lambda: read(t, rows()))
        was_followed = hook.signed_elsewhere or any(sent.request.host != host for sent in t.wire)
        if was_followed:
            t.fail("sends nothing to another origin", f"You followed a link to `{address}`. {why}")
        seen = f"raised `{type(error).__name__}`" if error else "ended the list as if it were complete"
        message = f"At a link to `{address}`, you {seen}. Raise `ValueError`."
        t.expect(isinstance(error, ValueError), "raises on a link to another origin", message)


def expect_no_circling(t, rows):
    def circle(request, original):
        reply, onward = original(request), 6 if request.query.get("after_id") == "3" else 3
        return replace(reply, headers=reply.headers | {"Link": f'</v1/invoices?limit=3&after_id={onward}>; rel="next"'})

    with t.intercept("billing", circle):
        _, error = t.attempt(lambda: read(t, rows(), most=20))
    message = "Two pages linked to each other, and no `ValueError` came. Remember every link that you follow."
    t.expect(isinstance(error, ValueError), "raises when links repeat", message)
