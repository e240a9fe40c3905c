"""What this lesson's checks share."""

import json
from dataclasses import replace
from functools import cached_property

from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk.exceptions import AirflowException


def plan_hook(t):
    """A hook like the lesson's `ExploringHook`, on this scenario's practice API."""

    class ExploringHook(HttpHook):
        default_headers = {"Notion-Version": "2026-03-11", "Authorization": f"Bearer {t.notion.token}"}

        @cached_property
        def _session(self):  # kept, since opening a connection is most of what a request costs
            return self.get_conn()

        def request(self, method, endpoint, **options):
            session = self._session
            route = {"verify": session.verify, "proxies": session.proxies}
            response = session.request(method, self.url_from_endpoint(endpoint), timeout=30, **route, **options)
            if not response.ok:
                raise AirflowException("{status} {code}: {message}".format(**response.json()))
            return response.json()

    return ExploringHook(http_conn_id="notion")


def table(t, categories):
    """A new data source with the tracking plan's columns, and a row for each category. Returns it and its rows."""
    source = t.notion.add_source(t.word())
    return source, [t.notion.add_row(source, {"Event": t.word(), "Category": name}) for name in categories]


def queries(t):
    return [sent for sent in t.wire if sent.request.path.endswith("/query")]


def body(sent):
    return sent.request.json if isinstance(sent.request.json, dict) else {}


def relay(t, edit):
    """Let `edit` change each page of results on its way out."""

    def relayed(request, original):
        reply = original(request)
        if reply.status != 200 or not request.path.endswith("/query"):
            return reply
        page = reply.json
        edit(page, not (request.json or {}).get("start_cursor"))
        return replace(reply, body=json.dumps(page).encode())

    t.intercept("notion", relayed)


def expect_page_objects(t, got):
    for item in got:
        t.expect(
            isinstance(item, dict) and item.get("object") == "page",
            "gives rows as they came",
            f"One of your rows is `{item!r:.70}`. Each should be one item of `results`, as it came.",
        )


def expect_rows(t, got, wanted, when):
    """`got` is exactly the page objects of the rows in `wanted`, in any order."""
    expect_page_objects(t, got)
    ids, wanted_ids = [item.get("id") for item in got], {row.id for row in wanted}
    if not set(ids) <= wanted_ids:
        t.fail(
            "gives only matching rows",
            f"{when}, you gave rows that were not asked for. Send this call's filter to this call's data source.",
        )
    if len(ids) != len(set(ids)):
        t.fail("repeats no row", f"{when}, you gave the same row more than once.")
    if len(ids) < len(wanted):
        why, pages = "", [sent.reply.json for sent in queries(t) if sent.reply.status == 200]
        if pages and pages[-1]["has_more"]:
            why = f" The last page you fetched held {len(pages[-1]['results'])}, and still had `has_more: true`."
        elif pages and any(row["id"] not in ids for row in pages[-1]["results"]):
            why = " The last page has `has_more: false`, but its rows count too."
        t.fail("gives every row", f"{when}, you gave {len(ids)} of {len(wanted)} rows.{why}")
    columns = {row.id: set(row.values) for row in wanted}
    for item in got:
        t.expect(
            set(item.get("properties", ())) == columns[item["id"]] and item.keys() >= {"parent", "url", "created_time"},
            "gives rows as they came",
            "Your rows have been trimmed or changed. Give each row whole, with all its properties.",
        )
