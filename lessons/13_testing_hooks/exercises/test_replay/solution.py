import vcr


def keep_first_word(key, value, request):  # the same as in the lesson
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
