import json
import re

import vcr
from vcr.errors import CannotOverwriteExistingCassetteException

from .._hooks import hook_class
from .._tests import RIGHT, expect_catches, failure

NAME = "test_create_alert"

RECORDED = ({"station": "TOS", "below_c": -5}, "frost-1")
BUGS = {
    "no station": "sends the right request, and returns an alert with no `station`. Assert on the result too.",
    "wrong result": "returns a `below_c` of 5 when the service said -5. Assert on both fields of the result.",
    "wrong method": "sends `PUT` in place of `POST`. Keep the default matchers in your `match_on`.",
    "wrong path": "posts to `/v1/alert`, with no `s`. Keep the default matchers in your `match_on`.",
    "wrong body": "asks for 5 degrees when told -5. The default matchers do not compare bodies.",
    "no credentials": "sends no `Authorization` header. Compare that header, and do not filter it away.",
    "Basic": "sends `Basic` in place of `Bearer`. Hide the token, and keep the word before it.",
    "no key": "sends no `Idempotency-Key`. No header is compared unless you ask.",
    "own key": "makes up its own `Idempotency-Key`. Compare the header's value.",
    "sends nothing": "sends nothing, and returns an alert that it remembers. Was the recording played?",
}


def advice(error):
    if isinstance(error, CannotOverwriteExistingCassetteException):
        return why_no_replay(error)
    if re.search(r"(?<!create_alert)\(\) got an unexpected keyword argument '(key|value|request)'", str(error)):
        return "A filter's function must name its arguments `key`, `value` and `request`."
    return ""


def why_no_replay(error):
    if error.reason == "cassette_not_found":
        return "Open the cassette that `path` names."
    if error.reason == "already_played":
        return "The cassette holds one request, so call the hook once."
    sent = error.failed_request
    if not sent or (json.loads(sent.body or "{}"), sent.headers.get("Idempotency-Key")) != RECORDED:
        return 'Make the call that was recorded: `hook.create_alert("TOS", -5, "frost-1")`.'
    if error.cassette.filter_request(sent).headers.get("Authorization") not in ("Bearer HIDDEN", None):
        return "The cassette's token is hidden, so filter the `Authorization` header to `Bearer HIDDEN`."
    return ""


def check(t, test_create_alert):
    t.weather.alerts_made = t.random.randrange(100, 9000)
    with vcr.use_cassette(t.folder / "recorded.yaml", filter_headers=[("authorization", "Bearer HIDDEN")]):
        alert = hook_class(RIGHT)().create_alert("TOS", -5, "frost-1")

    def run(variant):
        t.fresh()
        t.weather.fail_next(503, times=None)
        path = t.folder / f"{t.word()}.yaml"
        path.write_bytes((t.folder / "recorded.yaml").read_bytes())
        error = failure(test_create_alert, hook_class(variant, alert)(), str(path))
        if t.wire:
            t.fail(
                "lets no request out",
                "Your test let a request out to the service. Call the hook inside `use_cassette(path)`, with a record "
                "mode that only replays.",
            )
        return error

    differs = "has another `User-Agent` and writes the same JSON in another order"
    expect_catches(t, run, BUGS, thing="hook", differs=differs, advice=advice)
