"""Demands that several exercises make. Each has one point and one wording, wherever it is made."""

import math

from hooklab.checking.trial import Trial


def subclass(t: Trial, answer: object, name: str, base: type) -> None:
    is_one = isinstance(answer, type) and issubclass(answer, base)
    article = "an" if base.__name__.startswith(("Http", *"AEIOU")) else "a"
    t.expect(is_one, f"is {article} {base.__name__}", f"`{name}` should be a subclass of `{base.__name__}`.")


def http_hook(t: Trial, answer: object, name: str) -> None:
    from airflow.providers.http.hooks.http import HttpHook

    subclass(t, answer, name, HttpHook)


def no_request_at_parse_time(t: Trial, doer: str, advice: str) -> None:
    """Fail if this scenario has seen a request. `doer` begins the sentence, as in "Your constructor"."""
    if t.wire:
        first = t.wire[0].request
        asked = f"{first.method} {first.path}"
        t.fail("does nothing at parse time", f"{doer} sent `{asked}` at parse time, before any run. {advice}")


def nothing_at_parse_time(t: Trial, doer: str, advice: str) -> None:
    """Fail if this scenario has seen a request or a lookup."""
    no_request_at_parse_time(t, doer, advice)
    if t.lookups:
        name = t.lookups[0]
        t.fail("does nothing at parse time", f"{doer} looked up `{name}` at parse time, before any run. {advice}")


def its_connection(t: Trial, conn_id: str, api: str, also: tuple[str, ...] = ()) -> None:
    """Fail unless only this connection (or a name in `also`) was looked up, and every request went to its host."""
    for name in t.lookups:
        message = f"Your code was given the connection `{conn_id}`, and looked up `{name}`."
        if name not in (conn_id, *also):
            t.fail("uses its connection", message)
    for sent in t.wire:
        message = f"A request went to `{sent.request.host}`, and the connection's host is `{t.host(api)}`."
        t.expect(sent.request.host == t.host(api), "uses its connection", message)


def timeouts(t: Trial, advice: str) -> None:
    message = f"A request had no timeout, so a silent server would hold it for ever. {advice}"
    if t.read_timeouts:
        t.expect(were_timed(t), "has a timeout", message)


def were_timed(t: Trial) -> bool:
    """Whether no read so far in this scenario could have waited for ever."""
    return all(seconds is not None and math.isfinite(seconds) for seconds in t.read_timeouts)
