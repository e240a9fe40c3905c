from dataclasses import replace

import requests
import vcr
import yaml
from vcr.errors import CannotOverwriteExistingCassetteException

from .._tests import described

NAME = "make_recorder"

PLACES = {
    "token": "the token from the `Authorization` header. Use `filter_headers`.",
    "key": "the query parameter `api_key`. Use `filter_query_parameters`.",
    "cookie": "a response's `set-cookie` header. `filter_headers` touches only requests. Remove that header, spelt in "
    "lower case, from every response, whether or not its body is JSON.",
    "note": "the note of a single alert, in a response. That is a job for `before_record_response`.",
    "listed": "a note from the list of alerts. There, each alert is one level down, under `alerts`.",
    "posted": "the note that was sent in a request's body. Use `filter_post_data_parameters`.",
}
POINTS = {
    "token": "removes the token",
    "key": "removes the API key",
    "cookie": "removes the cookie",
    "note": "hides the note when one alert is returned",
    "listed": "hides the notes inside a list",
    "posted": "scrubs the body of a POST",
}


def without_notes(value):
    if isinstance(value, dict):
        return {key: without_notes(item) for key, item in value.items() if key != "note"}
    return [without_notes(item) for item in value] if isinstance(value, list) else value


def essence(response):
    kind = response.headers.get("Content-Type")
    try:
        body = without_notes(response.json())
    except ValueError:
        body = response.text
    return {"status code": response.status_code, "content type": kind, "body": body}


def calls(secrets, stations):
    """Each call as (what it is, method, path, options)."""
    for station in stations:
        query = {"station": station, "api_key": secrets["key"]}
        yield f"the reading for {station}", "GET", "readings", {"params": query}
    yield "a CSV reading", "GET", "readings?station=TOS", {"headers": {"Accept": "text/csv"}}
    yield "the list of alerts", "GET", "alerts", {}
    yield "one alert", "GET", "alerts/3", {}
    yield "an unknown alert", "GET", "alerts/99", {}
    yield "a DELETE", "DELETE", "alerts/1", {}
    yield "a new alert", "POST", "alerts", {"json": {"station": "OSL", "below_c": 1, "note": note(secrets["posted"])}}


def play(t, make_recorder, mode, secrets, stations):
    recorder, seen = make_recorder(), {}
    t.expect(
        isinstance(recorder, vcr.VCR),
        "returns a recorder",
        f"`make_recorder()` should return a `vcr.VCR`, and it returned a `{type(recorder).__name__}`.",
    )
    with recorder.use_cassette(str(t.folder / "tapes" / "tape.yaml"), record_mode=mode), requests.Session() as session:
        session.headers["Authorization"] = f"Bearer {secrets['token']}"
        for what, method, path, options in calls(secrets, stations):
            if what == "one alert" and mode == "once":  # added after the list, so that each leak has one source
                t.weather.alerts["3"] = alert(t, 3, secrets["note"])
            url = f"https://{t.host('weather')}/v1/{path}"
            try:
                seen[what] = essence(session.request(method, url, timeout=10, **options))
            except NotImplementedError:
                raise
            except CannotOverwriteExistingCassetteException as error:
                lost = len(error.cassette) < len(list(calls(secrets, stations)))
                advice = "Your function must return every response." if lost else "Does a matcher compare a secret?"
                t.fail("replays every request", f"The cassette could not replay {what}: {described(error)}. {advice}")
            except Exception as error:
                advice = " The body must stay bytes: `.encode()` any string." * ("bytes-like" in str(error))
                t.fail("handles any response", f"On {what}, your recorder raised {described(error)}.{advice}")
    return seen


def note(secret):
    return f'Ask for "Bjørn" at gate 2, {secret}'


def alert(t, id, secret):
    return {"id": id, "station": "BGO", "below_c": t.random.randint(-9, 9), "note": note(secret), "notify": {}}


def check(t, make_recorder):
    secrets = {name: t.word() + t.word() for name in PLACES} | {"token": t.weather.token}
    t.weather.alerts.update({str(id): alert(t, id, secrets["listed"]) for id in (1, 2)})
    t.weather.alerts_made = 3

    def with_cookie(request, original):
        reply = original(request)
        return replace(reply, headers=reply.headers | {"set-cookie": f"session={secrets['cookie']}"})

    with t.intercept("weather", with_cookie):
        live = play(t, make_recorder, "once", secrets, ["OSL", "HEL"])
    files = list(t.folder.glob("tapes/*"))
    t.expect(
        files,
        "saves a cassette",
        "No cassette was saved. A `before_record_response` function must return the response.",
    )
    saved = [pair for file in files for pair in yaml.safe_load(file.read_text())["interactions"]]
    responses = repr([pair["response"] for pair in saved])
    for name, place in PLACES.items():
        if name == "cookie" and secrets[name] not in responses:
            place = "the cookie, because the session sent it back in each later request's `Cookie` header."
        t.expect(secrets[name] not in repr(saved), POINTS[name], f"The cassette still holds {place}")

    t.weather.fail_next(503, times=None)
    t.wire.clear()
    replayed = play(t, make_recorder, "none", {name: t.word() for name in PLACES}, ["HEL", "OSL"])
    if t.wire:
        t.fail("replays every request", "During the replay, a request went to the service. Record every request.")
    for what, parts in live.items():
        for part, wanted in parts.items():
            t.expect(
                replayed[what][part] == wanted,
                "keeps the rest of each response",
                f"For {what}, the replayed {part} was `{replayed[what][part]!r:.120}`, and the service had sent "
                f"`{wanted!r:.120}` (notes aside). Take out only the secrets, and keep matching on the query.",
            )
