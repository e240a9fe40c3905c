from dataclasses import replace
from unittest.mock import patch

import requests
import vcr
import yaml
from vcr.errors import CannotOverwriteExistingCassetteException

from hooklab.checking import Exercise, Right, Wrong

from ._tests import described

PLACES = {
    "token": "the token from the `Authorization` header. Use `filter_headers`.",
    "key": "the query's `api_key`. Use `filter_query_parameters`.",
    "cookie": "a response's `set-cookie` header. `filter_headers` touches only requests. Remove that header, spelt in "
    "lower case, from every response, whether or not its body is JSON.",
    "note": "the note of a single alert, in a response. That is a job for `before_record_response`.",
    "listed": "a note from the list of alerts. There, each alert is one level down, under `alerts`.",
    "posted": "the note that was sent in a request's body. Use `filter_post_data_parameters`.",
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
    yield "a DELETE", "DELETE", "alerts/1", {}
    yield "a new alert", "POST", "alerts", {"json": {"station": "OSL", "below_c": 1, "note": secrets["posted"]}}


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
                advice = "Does your function return every response? Does a matcher compare a secret?"
                t.fail("replays", f"The cassette could not replay {what}: {described(error)}. {advice}")
            except Exception as error:
                advice = " A response's body must stay bytes: use `.encode()`." * ("bytes-like" in str(error))
                t.fail("takes any response", f"On {what}, your recorder raised {described(error)}.{advice}")
    return seen


def alert(t, id, secret):
    return {"id": id, "station": "BGO", "below_c": t.random.randint(-9, 9), "note": f"Gate 2, {secret}", "notify": {}}


def check(t, make_recorder):
    secrets = {name: t.word() + t.word() for name in PLACES} | {"token": t.weather.token}
    t.weather.alerts.update({str(id): alert(t, id, secrets["listed"]) for id in (1, 2)})
    t.weather.alerts_made = 3
    answer = t.weather.answer

    def with_cookie(request):
        reply = answer(request)
        return replace(reply, headers=reply.headers | {"set-cookie": f"session={secrets['cookie']}"})

    with patch.object(t.weather, "answer", with_cookie):
        live = play(t, make_recorder, "once", secrets, ["OSL", "HEL"])
    files = list(t.folder.glob("tapes/*"))
    t.expect(files, "records", "No cassette was saved. A `before_record_response` function must return the response.")
    saved = [pair for file in files for pair in yaml.safe_load(file.read_text())["interactions"]]
    responses = repr([pair["response"] for pair in saved])
    for name, place in PLACES.items():
        if name == "cookie" and secrets[name] not in responses:
            place = "the cookie, because the session sent it back in each later request's `Cookie` header."
        t.expect(secrets[name] not in repr(saved), f"scrubs: {name}", f"The cassette still holds {place}")

    t.weather.fail_next(503, times=None)
    t.wire.clear()
    replayed = play(t, make_recorder, "none", {name: t.word() for name in PLACES}, ["HEL", "OSL"])
    t.expect(not t.wire, "replays", "During the replay, a request went to the service. Record every request.")
    for what, parts in live.items():
        for part, wanted in parts.items():
            t.expect(
                replayed[what][part] == wanted,
                "keeps the rest",
                f"For {what}, the replayed {part} was `{replayed[what][part]!r:.120}`, and the service had sent "
                f"`{wanted!r:.120}` (notes aside). Take out only the secrets, and keep matching on the query.",
            )


COOKIE = 'response["headers"].pop("set-cookie", None)'
LOADS = 'json.loads(response["body"]["string"], object_hook=hide_note)'
HEADERS = 'filter_headers=["authorization", "cookie"],'
QUERY = 'filter_query_parameters=["api_key"],'
POST = 'filter_post_data_parameters=["note"],'

exercise = Exercise(
    id="scrub-cassette",
    title="A cassette that you could publish",
    name="make_recorder",
    text="""
        Write `make_recorder()`, which returns a `vcr.VCR`. The check records a `requests` session with it, and
        searches the file. None of these may be there:

        - The token in the `Authorization` header, or the `api_key` in a query.
        - A cookie. In this exercise the service sends one in each response's `set-cookie` header, and the session sends
          it back in the `Cookie` header of later requests.
        - The text of an alert's `note`: in the JSON body of a POST, in a response that is one alert, or in a
          response of the form `{"alerts": [...]}`.

        Then it replays the requests with the service down, with other secrets, and in another order. Apart from its
        notes, each response must keep its status code, content type and body. One response is CSV, and one has no body.
    """,
    starter="""
        import json

        import vcr


        def make_recorder():
            raise NotImplementedError
    """,
    hints=(
        "Each part of a request has its own filter, and responses need a function. Some secrets are in both. "
        "What would the lesson's `hide_note` do with a list of alerts, or with CSV?",
        '`response["headers"]` is a dict, with the names as the service sent them: here, in lower case. Remove the '
        "cookie first. Then parse the body in a `try`, and on `ValueError` return the response as it is.",
    ),
    solution="""
        import json

        import vcr


        def hide_note(item):
            return item | {"note": "HIDDEN"} if "note" in item else item


        def scrub(response):
            response["headers"].pop("set-cookie", None)
            try:
                body = json.loads(response["body"]["string"], object_hook=hide_note)
            except ValueError:  # CSV, or no body
                return response
            response["body"]["string"] = json.dumps(body).encode()
            return response


        def make_recorder():
            return vcr.VCR(
                filter_headers=["authorization", "cookie"],
                filter_query_parameters=["api_key"],
                filter_post_data_parameters=["note"],
                before_record_response=scrub,
            )
    """,
    why="""
        `json.loads` passes every object, at any depth, through `object_hook`, so one line serves an alert and a list of
        them. A loop does as well. vcrpy also runs your function when it loads a cassette, so it must be safe to repeat,
        and a clean replay does not prove a clean file. Another service may write `Set-Cookie`: look at what it sends.
    """,
    check=check,
    right=[
        Right(change={POST: POST + ' match_on=["method", "uri", "body"], serializer="json", record_mode="none",'}),
        Right(
            code="""
            import re, vcr

            def hide(body):
                return re.sub(rb'"note": "[^"]*"', b'"note": ""', body)

            def request(r):
                r.headers = {k: v for k, v in r.headers.items() if k.lower() not in ("authorization", "cookie")}
                r.uri = re.sub("api_key=[^&]*", "api_key=x", r.uri)
                r.body = r.body and hide(r.body)
                return r

            def response(r):
                r["headers"] = {k: ["x"] if k.lower() == "set-cookie" else v for k, v in r["headers"].items()}
                r["body"]["string"] = hide(r["body"]["string"])
                return r

            def make_recorder():
                return vcr.VCR(before_record_request=request, before_record_response=response)
            """
        ),
    ],
    wrong=[
        Wrong("the token", change={HEADERS: ""}),
        Wrong("`api_key`", change={QUERY: ""}),
        Wrong("touches only requests", change={COOKIE: "pass", '"cookie"': '"cookie", "set-cookie"'}),
        Wrong("sent it back", change={', "cookie"': ""}),
        Wrong("touches only requests", change={'"set-cookie"': '"Set-Cookie"'}),
        Wrong("a single alert", change={", object_hook=hide_note": ""}),
        Wrong("list of alerts", change={LOADS: 'hide_note(json.loads(response["body"]["string"]))'}),
        Wrong("in a request's body", change={POST: ""}),
        Wrong("On a CSV reading", change={"except ValueError": "except KeyError"}),
        Wrong("must stay bytes", change={".encode()": ""}),
        Wrong("could not replay", change={"no body\n        return response": "no body\n        return None"}),
        Wrong("only the secrets", change={"json.dumps(body).encode()": 'b"{}"'}),
        Wrong("replayed content type", change={COOKIE: 'response["headers"] = {}'}),
        Wrong("only the secrets", change={'["api_key"]': '["api_key", "station"]'}),
    ],
)
