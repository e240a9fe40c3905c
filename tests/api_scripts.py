"""For each practice API: the requests of a made-up lesson, and some that a learner might send instead."""

import json
from dataclasses import dataclass

from hooklab.practice import APIS
from hooklab.practice.api import basic
from hooklab_harness.messages import Request

FORM = "application/x-www-form-urlencoded"
WEATHER, NOTION, AMPLITUDE, BILLING = (APIS[name]() for name in ("weather", "notion", "amplitude", "billing"))


@dataclass
class Script:
    lesson: list
    edits: list


def asker(api, **usual):
    def ask(line, body=None, **headers):
        method, target = line.split()
        kind, content = (
            (FORM, body) if isinstance(body, str) else ("application/json", json.dumps(body) if body else "")
        )
        headers = {name.replace("_", "-"): value for name, value in (usual | headers).items() if value}
        url = target if "://" in target else f"https://{api.host}{target}"
        return Request(method, url, {"content-type": kind} | headers, content.encode())

    return ask


def script(ask, lesson, edits):
    """Every API meets the same faults in the middle of its lesson, and the same slips."""
    read, write = lesson[1], next(request for request in lesson[1:] if request.method == "POST")
    faults = [ask("POST /_practice/fail_next", {"status": 429, "retry_after": 2}), read, read]
    faults += [ask("POST /_practice/lose_next_answer"), write, ask("POST /_practice/slow_next", {"seconds": 1.5}), read]
    slips = [ask(f"{read.method} {read.url}", authorization=value) for value in ("", "Bearer wrong")]
    slips += [ask("POST /_practice/revoke_token"), ask("POST /_practice/recover")]
    slips += [ask("POST /_practice/limit_rate", {"requests": 2, "per": 60})]
    return Script([*lesson[:4], *faults, *lesson[4:]], [*edits, *slips])


def weather():
    ask = asker(WEATHER, authorization=f"Bearer {WEATHER.token}")
    alerts, alert = ask("GET /v1/alerts"), {"station": "OSL", "below_c": 0}
    lesson = [alerts, alerts, ask("POST /v1/alerts", alert), ask("PATCH /v1/alerts/1", {"note": "Tromsø"})]
    lesson += [ask("POST /v1/reports", {"station": "OSL"}), *[ask("GET /v1/reports/1")] * 3]
    lesson += [ask("GET /v1/readings?station=OSL"), ask("DELETE /v1/alerts/1"), alerts]
    edits = [ask("GET /v1/readings?station=OSL", accept="text/csv"), ask("POST /v1/alerts", alert | {"below_c": 5})]
    return script(ask, lesson, [*edits, ask("POST /v1/alerts", alert, content_type="text/plain")])


def notion():
    ask = asker(NOTION, authorization=f"Bearer {NOTION.token}", notion_version="2026-03-11")
    query, page = f"POST /v1/data_sources/{NOTION.plan.id}/query", f"/v1/pages/{next(iter(NOTION.rows))}"
    create, two = ask("POST /v1/pages", {"parent": {"data_source_id": NOTION.plan.id}}), ask(query, {"page_size": 2})
    onward = ask(query, {"page_size": 2, "start_cursor": APIS["notion"]().respond(two).json["next_cursor"]})
    lesson = [two, ask(f"GET {page}"), create, onward, ask(f"PATCH {page}", {"in_trash": True}), two]
    lesson += [ask("POST /_practice/expire_cursors"), onward, ask(f"GET {page}")]
    return script(ask, lesson, [ask(query, {"page_size": 1}), ask(f"GET {page}", notion_version="2025-09-03")])


def amplitude():
    ask, event = asker(AMPLITUDE, authorization=basic(AMPLITUDE.api_key, AMPLITUDE.secret_key)), "/api/2/taxonomy/event"
    events = ask(f"GET {event}")
    lesson = [events, events, ask(f"POST {event}", "event_type=New"), ask(f"PUT {event}/New", "description=a")]
    lesson += [ask(f"POST {event}/Label%20Printed/restore"), ask(f"DELETE {event}/New"), events]
    return script(ask, lesson, [ask(f"PUT {event}/New", "description=b"), ask(f"GET {event}?showDeleted=true")])


def billing():
    grant = f"grant_type=client_credentials&client_id={BILLING.client_id}&client_secret={BILLING.client_secret}"
    sign_in = asker(BILLING)("POST /oauth/token", grant)
    first, second = (BILLING.respond(sign_in).json["access_token"] for _ in "ab")
    ask = asker(BILLING, authorization=f"Bearer {first}")
    invoices, order, poll = ask("GET /v1/invoices?limit=2"), ask("POST /v1/exports"), ask("GET /v1/exports/1")
    BILLING.respond(order)
    download = ask(f"GET {[BILLING.respond(poll) for _ in 'abc'][-1].json['url']}", authorization="")
    lesson = [sign_in, invoices, order, ask("POST /_practice/update_invoices", {"ids": [1], "after": 1})]
    lesson += [poll, poll, poll, ask("POST /_practice/cut_next_download"), download, download]
    lesson += [ask("POST /_practice/pass_time", {"seconds": 1800}), invoices, ask("POST /_practice/expire_tokens")]
    lesson += [invoices, sign_in, ask("GET /v1/invoices?limit=2", authorization=f"Bearer {second}")]
    edits = [ask("POST /_practice/rotate_secret"), ask("POST /_practice/set_token_lifetime", {"seconds": 1800})]
    return script(ask, lesson, edits)


SCRIPTS = {build.__name__: build() for build in (weather, notion, amplitude, billing)}
