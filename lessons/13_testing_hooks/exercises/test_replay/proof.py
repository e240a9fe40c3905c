from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={', record_mode="none"': "", "cassette.all_played": "cassette.play_count == 1"}),
    Right(file="another_way"),
]
WRONG = [
    Wrong("passes on correct code", "the call that was recorded", change={', "frost-1")': ")"}),
    Wrong("passes on correct code", "that `path` names", change={"use_cassette(path": 'use_cassette(path + ".old"'}),
    Wrong(
        "passes on correct code",
        "call the hook once",
        change={"alert = hook": 'hook.create_alert("TOS", -5, "frost-1")\nalert = hook'},
    ),
    Wrong("passes on correct code", "to `Bearer HIDDEN`", change={'[("authorization", keep_first_word)]': "[]"}),
    Wrong(
        "passes on correct code",
        "must name its arguments",
        change={"(key, value, request)": "(name, value, request)"},
    ),
    Wrong("lets no request out", "let a request out", change={'"none"': '"new_episodes"'}),
    Wrong("lets no request out", "let a request out", file="let_a_request_out"),
    Wrong("passes on a rewrite", "second right hook", change={'"body", "promised_headers"': '"body", "headers"'}),
    Wrong("passes on a rewrite", "second right hook", change={'"body"': '"raw_body"'}),
    Wrong(
        "catches the bug 'no station'",
        "with no `station`",
        change={'assert (alert["station"], alert["below_c"]) == ("TOS", -5)': "pass"},
    ),
    Wrong(
        "catches the bug 'wrong body'",
        "do not compare bodies",
        change={'"body", "promised_headers"': '"promised_headers"'},
    ),
    Wrong(
        "catches the bug 'no credentials'",
        "do not filter it away",
        change={'[("authorization", keep_first_word)]': '["authorization"]'},
    ),
    Wrong(
        "catches the bug 'Basic'",
        "keep the word",
        change={'[("authorization", keep_first_word)]': '[("authorization", "Bearer HIDDEN")]'},
    ),
    Wrong(
        "catches the bug 'no key'",
        "no `Idempotency-Key`",
        change={'("Authorization", "Idempotency-Key")': '("Authorization",)'},
    ),
    Wrong(
        "catches the bug 'sends nothing'",
        "Was the recording played",
        change={"assert cassette.all_played": "assert len(cassette) == 1"},
    ),
    Wrong("catches the bug 'wrong method'", "sends `PUT`", change={"*recorder.match_on": '"uri"'}),
    Wrong("catches the bug 'wrong path'", "to `/v1/alert`", change={"*recorder.match_on": '"method"'}),
    Wrong(
        "catches the bug 'no station'",
        "with no `station`",
        change={'(alert["station"], alert["below_c"]) == ("TOS", -5)': "alert is not None"},
    ),
    Wrong(
        "catches the bug 'wrong result'",
        "`below_c` of 5",
        change={'(alert["station"], alert["below_c"]) == ("TOS", -5)': 'alert["station"] == "TOS"'},
    ),
]
