from collections.abc import Iterable
from itertools import islice

from hooklab.checking import expect

from .._notion import body, expect_page_objects, expect_rows, queries, table

NAME = "NotionHook"

VERSIONS = ("2025-09-03", "2026-03-11")


def conn_id(t):
    """The id of this scenario's connection, which no answer can know."""
    return f"notion_{t.notion.digest('connection')[:7]}"


def scenario(t, NotionHook, matching, others):
    """A new hook, a table, a filter, the rows that match it, and all the rows."""
    t.fresh()
    base_url, category = {"schema": "https", "host": t.host("notion")}, t.word()
    t.connection("notion", password=t.word(), **base_url)  # the lesson's id will not do
    t.connection(conn_id(t), password=t.notion.token, **base_url)
    categories = [category] * matching + [t.word()] * others
    t.random.shuffle(categories)
    source, rows = table(t, categories)
    wanted = [row for row, name in zip(rows, categories, strict=True) if name == category]
    filter = {"property": "Category", "select": {"equals": category}}
    return NotionHook(http_conn_id=conn_id(t)), source, filter, wanted, rows


def diagnosed(t, call):
    """Run the learner's code. If a request shows a known mistake, name it rather than the error that it led to."""
    seen = len(t.wire)
    result, error = t.attempt(call)
    expect.its_connection(t, conn_id(t), "notion")
    for sent in t.wire[seen:]:
        request, version = sent.request, sent.request.headers.get("notion-version")
        t.expect(
            sent.reply.status != 401,
            "sends the token",
            "Notion responded with 401. Send the connection's password as `Bearer <token>`.",
        )
        t.expect(
            version in VERSIONS,
            "sends the version",
            f"A request had {f'the version `{version}`' if version else 'no `Notion-Version` header'}. "
            "Send `2025-09-03` or `2026-03-11` with each one.",
        )
        if sent.reply.status == 400:
            if "start_cursor" in request.query:
                t.fail(
                    "sends the cursor in the body",
                    "You put `start_cursor` in the URL. On a POST it goes in the body.",
                )
            if not body(sent).get("filter", True):
                t.fail(
                    "works without a filter",
                    "With no filter, you sent an empty `filter`, and it was refused. Leave the key out.",
                )
            if body(sent).get("start_cursor"):
                first = body(queries(t)[0])
                has_lost_filter = "filter" in first and "filter" not in body(sent)
                if has_lost_filter and not first.get("start_cursor") and len(t.wire) <= 2:
                    t.fail(
                        "sends the filter with every page",
                        "Your second request had the cursor but no filter. Send the filter with every page.",
                    )
    if error and t.wire[seen:] and t.wire[-1].reply.status == 400:
        refused = t.wire[-1]
        said = refused.reply.json["message"]
        if said.startswith("The start_cursor"):
            said = "The cursor is not one that this query gave out. Keep the cursor and the filter local to one call."
        t.fail("sends a valid query", f"The request with the body `{refused.request.text:.120}` got 400. {said}")
    if error:
        raise error
    return result


def start(t, hook, *args, **kwargs):
    rows = diagnosed(t, lambda: hook.iter_rows(*args, **kwargs))
    if not isinstance(rows, Iterable):
        t.fail("yields rows", f"`iter_rows` returned `{rows!r:.60}`. It should yield rows.")
    return diagnosed(t, lambda: iter(rows))


def take(t, rows, count):
    return diagnosed(t, lambda: list(islice(rows, count)))


def pages_lazily(t, NotionHook):
    hook, source, filter, wanted, _ = scenario(t, NotionHook, t.random.randint(117, 125), 8)
    t.notion.page_caps = [t.random.randint(3, 7), 0, 0, *[1] * 9]  # then more than a full page is left
    rows, got = start(t, hook, source.id, filter=filter), []
    if len(queries(t)) > 1:
        t.fail(
            "fetches a page only when it is needed",
            f"Calling `iter_rows` fetched {len(queries(t))} pages before any row was asked for. Use `yield`.",
        )
    sizes = []
    while len(got) <= len(wanted) and (one := take(t, rows, 1)):
        got += one
        expect_page_objects(t, one)
        sizes += [len(sent.reply.json.get("results", ())) for sent in queries(t)[len(sizes) :]]
        t.expect(
            sum(sizes[:-1]) < len(got),
            "fetches a page only when it is needed",
            f"To give row {len(got)}, your hook had fetched {len(sizes)} pages, and it did not need the last yet. "
            "Yield all of a page's rows before you fetch another.",
        )
    expect_rows(t, got, wanted, "With a filter, and some short and empty pages")
    t.tick("gives every row")


def is_reusable(t, NotionHook):
    hook, source, filter, wanted, everything = scenario(t, NotionHook, 5, 3)
    other, other_rows = table(t, [t.word()] * 2)
    t.notion.shorten_pages(3)
    t.notion.page_caps = [0]
    rows = start(t, hook, source.id)
    expect_rows(t, take(t, rows, 20), everything, "With no filter, and an empty first page")

    def again(when, wanted, *args):
        seen = len(queries(t))
        t.attempt(lambda: next(iter(hook.iter_rows(*args)), None))  # a caller may stop early
        for sent in queries(t)[seen:][:1]:
            t.expect(
                not body(sent).get("start_cursor"),
                "starts each call at the first page",
                "A new call on the same hook began with an earlier call's cursor. Keep the cursor local to one call.",
            )
        expect_rows(t, take(t, start(t, hook, *args), 20), wanted, when)

    again("On a later call of the same hook", wanted, source.id, filter)
    again("Given the same filter dict a second time", wanted, source.id, filter)
    again("With no filter, after a call that had one", everything, source.id, None)
    again("For another data source", other_rows, other.id)
    again("When no row matches", [], other.id, filter)

    outer = start(t, hook, source.id, filter)
    got = take(t, outer, 1)
    when = "With two loops over the same hook at once"
    expect_rows(t, take(t, start(t, hook, source.id), 20), everything, when)
    expect_rows(t, got + take(t, outer, 20), wanted, when)


def raises_on_errors(t, NotionHook):
    for status, after in ((404, 0), (401, 0), (400, 1), (429, 1), (500, 1), (503, 2)):
        hook, source, filter, _, _ = scenario(t, NotionHook, 7, 0)
        t.notion.shorten_pages(2)
        t.notion.fail_next(status, after=after, times=None, only="/query", retry_after=1 if status == 429 else None)
        got, error = t.attempt(lambda h=hook, s=source, f=filter: list(h.iter_rows(s.id, f)))
        t.expect(
            error,
            "raises on errors",
            f"Page {after + 1} kept getting {status}, and `iter_rows` ended quietly after {len(got or ())} of 7 rows. "
            "Raise, or the caller will think that it has every row.",
        )


def check(t, NotionHook):
    expect.http_hook(t, NotionHook, "NotionHook")
    pages_lazily(t, NotionHook)
    is_reusable(t, NotionHook)
    raises_on_errors(t, NotionHook)
