"""The wire log. Its exchanges arrive already masked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hooklab.views.view import View, render

if TYPE_CHECKING:
    from hooklab_harness.wire import Exchange

MAX_EXCHANGES, MAX_BODY = 12, 600


def wire(exchanges: list[Exchange], total: int, lead: str = "") -> View:
    """Show these exchanges, which are the last of `total` requests."""
    entries = [_entry(exchange) for exchange in exchanges]
    more = f"These are the last {len(entries)} of {total} requests." if len(entries) < total else ""
    text = [f"{entry['asked']} → {entry['outcome']} ({entry['source']})" for entry in entries]
    if len(entries) == 1:
        text += ["--- request", entries[0]["request"], "--- response", entries[0]["response"]]
    return View("\n".join([lead, *text, more]).strip(), render("wire.html", entries=entries, lead=lead, more=more))


def _entry(exchange: Exchange) -> dict[str, str]:
    request, reply = exchange.request, exchange.reply
    sent = {n.title(): v for n, v in request.headers.items() if (n, v) != ("accept", "*/*")}
    asked = f"{request.method} {request.url}"
    answer = _message(exchange.outcome, reply.headers, reply.body, exchange.reply_cut)
    return {
        "asked": asked,
        "outcome": exchange.outcome,
        "source": exchange.source + ("" if request.url.startswith("https:") else ", not encrypted"),
        "request": _message(asked, sent, request.body, exchange.request_cut),
        "response": exchange.outcome if reply.dropped else answer,
    }


def _message(first_line: str, headers: dict[str, str], body: bytes, cut: int) -> str:
    text = body.decode(errors="replace")
    if cut:
        text = f"{text[:MAX_BODY]} … (about {len(body) + cut:,} bytes in all)"
    elif len(text) > MAX_BODY:
        text = f"{text[:MAX_BODY]} … ({len(text) - MAX_BODY:,} more characters)"
    return "\n".join([first_line, *(f"{name}: {value}" for name, value in headers.items()), "", text]).strip()
