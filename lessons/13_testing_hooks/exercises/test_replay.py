import vcr
from vcr.errors import CannotOverwriteExistingCassetteException

from hooklab.checking import Exercise, Right, Wrong

from ._hooks import hook_class
from ._tests import RIGHT, expect_catches, failure

FAULTS = {
    "returns nothing": "sends the right request and returns `None`. Assert on the result too.",
    "wrong body": "asks for 5 degrees when told -5. The default matchers do not compare bodies.",
    "no credentials": "sends no `Authorization` header. Compare that header, and do not filter it away.",
    "Basic": "sends `Basic` in place of `Bearer`. Hide the token, and keep the word before it.",
    "no key": "sends no `Idempotency-Key`. No header is compared unless you ask.",
    "own key": "makes up its own `Idempotency-Key`. Compare the header's value.",
    "sends nothing": "sends nothing, and returns an alert that it remembers. Was the recording played?",
}


def advice(error):
    if isinstance(error, CannotOverwriteExistingCassetteException):
        return "Make the recorded call, once, and filter its `Authorization` header to `Bearer HIDDEN`."
    if "unexpected keyword argument" in str(error) and "create_alert() got" not in str(error):
        return "A filter's function must name its arguments `key`, `value` and `request`."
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
        t.expect(
            not t.wire,
            "sends nothing",
            "Your test let a request out to the service. Call the hook inside `use_cassette(path)`, with a record "
            "mode that only replays.",
        )
        return error

    differs = "has another `User-Agent` and writes the same JSON in another order"
    expect_catches(t, run, FAULTS, thing="hook", differs=differs, advice=advice)


MATCH = '"body", "promised_headers"'
NAMES = '("Authorization", "Idempotency-Key")'
FILTER = '[("authorization", keep_first_word)]'
RESULT = 'assert (alert["station"], alert["below_c"]) == ("TOS", -5)'

exercise = Exercise(
    id="test-replay",
    title="A replay that catches seven broken hooks",
    name="test_create_alert",
    text="""
        Write `test_create_alert(hook, path)`. On a right hook, `create_alert(station, below_c, key)` keeps three
        promises:

        - It sends `POST /v1/alerts`, with `station` and `below_c` in a JSON body.
        - It sends a Bearer token, and `key` as the `Idempotency-Key` header.
        - It returns the alert that the service made, a dict with that `station` and `below_c`.

        `path` names a cassette of one right call, `hook.create_alert("TOS", -5, "frost-1")`. Its `Authorization` header
        was scrubbed to `Bearer HIDDEN`.

        Your test must pass on any hook that keeps the promises, and fail on each of seven that break one. No request
        may reach the service, even from a broken hook.
    """,
    starter="""
        import vcr


        def test_create_alert(hook, path):
            raise NotImplementedError
    """,
    hints=(
        "A hook can go wrong in what it sends, in what it returns, or by sending nothing. Each needs its own defence, "
        "and the lesson's strict recorder knows about only one of this request's two important headers.",
        'Filter `Authorization` down to its first word and `HIDDEN`. Match on the defaults, `"body"`, and a matcher of '
        "your own for the two headers. Then assert on the result, and on the cassette's `all_played`.",
    ),
    solution="""
        import vcr


        def keep_first_word(key, value, request):
            return value.split()[0] + " HIDDEN"


        def promised_headers(new, recorded):
            names = ("Authorization", "Idempotency-Key")
            return all(new.headers.get(name) == recorded.headers.get(name) for name in names)


        def test_create_alert(hook, path):
            recorder = vcr.VCR(filter_headers=[("authorization", keep_first_word)])
            recorder.register_matcher("promised_headers", promised_headers)
            recorder.match_on = [*recorder.match_on, "body", "promised_headers"]

            with recorder.use_cassette(path, record_mode="none") as cassette:
                alert = hook.create_alert("TOS", -5, "frost-1")

            assert (alert["station"], alert["below_c"]) == ("TOS", -5)
            assert cassette.all_played
    """,
    why="""
        The matchers catch five of the seven, and each assertion catches one: with a cassette, most of the test is in
        the matching. Comparing every header, or the body's bytes, would have refused a harmless rewrite. One fault
        would still get through: `Bearer` with the wrong token, since the filter makes all tokens look alike.
    """,
    check=check,
    right=[
        Right(change={', record_mode="none"': "", "cassette.all_played": "cassette.play_count == 1"}),
        Right(
            code="""
            import json, vcr

            def test_create_alert(hook, path):
                def same(new, recorded):
                    assert new.headers["Authorization"].startswith("Bearer ")
                    assert new.headers["Idempotency-Key"] == "frost-1"
                    assert json.loads(new.body) == {"station": "TOS", "below_c": -5}

                recorder = vcr.VCR()
                recorder.register_matcher("same", same)
                with recorder.use_cassette(path, match_on=["method", "uri", "same"]) as tape:
                    wanted = json.loads(tape.responses[0]["body"]["string"])
                    assert hook.create_alert("TOS", -5, key="frost-1") == wanted
                    assert tape.all_played
            """
        ),
    ],
    wrong=[
        Wrong("to `Bearer HIDDEN`", change={FILTER: "[]"}),
        Wrong("must name its arguments", change={"(key, value, request)": "(name, value, request)"}),
        Wrong("let a request out", change={'"none"': '"new_episodes"'}),
        Wrong("let a request out", code='def test_create_alert(hook, path): hook.create_alert("TOS", -5, "frost-1")'),
        Wrong("second right hook", change={MATCH: '"body", "headers"'}),
        Wrong("second right hook", change={'"body"': '"raw_body"'}),
        Wrong("returns `None`", change={RESULT: "pass"}),
        Wrong("do not compare bodies", change={MATCH: '"promised_headers"'}),
        Wrong("do not filter it away", change={FILTER: '["authorization"]'}),
        Wrong("keep the word", change={FILTER: '[("authorization", "Bearer HIDDEN")]'}),
        Wrong("no `Idempotency-Key`", change={NAMES: '("Authorization",)'}),
        Wrong("Was the recording played", change={"assert cassette.all_played": "assert len(cassette) == 1"}),
    ],
)
