"""The wire log. Its exchanges arrive already masked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hooklab.views.view import GREY, View, card, render

if TYPE_CHECKING:
    from hooklab_audit.harness.wire import Exchange

MAX_EXCHANGES, MAX_BODY = 12, 600


def wire(exchanges: list[Exchange], lead: str = "") -> View:
    if not exchanges:
        return card("Nothing on the wire.", GREY, "No request has reached a practice API.")
    entries = [_entry(exchange) for exchange in exchanges[-MAX_EXCHANGES:]]
    more = f"These are the last {len(entries)} of {len(exchanges)} requests." if len(entries) < len(exchanges) else ""
    text = [f"{entry['asked']} → {entry['outcome']} ({entry['source']})" for entry in entries]
    if len(entries) == 1:
        text += ["--- request", entries[0]["request"], "--- response", entries[0]["response"]]
    return View("\n".join([lead, *text, more]).strip(), render("wire.html", entries=entries, lead=lead, more=more))


def _entry(exchange: Exchange) -> dict[str, str]:
    request, reply = exchange.request, exchange.reply
    sent = {n.title(): v for n, v in request.headers.items() if (n, v) != ("accept", "*/*")}
    asked = f"{request.method} {request.url}"
    return {
        "asked": asked,
        "outcome": exchange.outcome,
        "source": exchange.source + ("" if request.url.startswith("https:") else ", not encrypted"),
        "request": _message(asked, sent, request.body),
        "response": exchange.outcome if reply.dropped else _message(exchange.outcome, reply.headers, reply.body),
    }


def _message(first_line: str, headers: dict[str, str], body: bytes) -> str:
    text = body.decode(errors="replace")
    if len(text) > MAX_BODY:
        text = f"{text[:MAX_BODY]} … ({len(text) - MAX_BODY:,} more characters)"
    return "\n".join([first_line, *(f"{name}: {value}" for name, value in headers.items()), "", text]).strip()
