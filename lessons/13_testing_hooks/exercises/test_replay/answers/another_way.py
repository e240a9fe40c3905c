import json

import vcr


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
