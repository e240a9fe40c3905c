from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={', record_mode="none"': "", "cassette.all_played": "cassette.play_count == 1"}),
    Right(file="another_way"),
]
WRONG = [
    Wrong("passes when all is right", "to `Bearer HIDDEN`", change={'[("authorization", keep_first_word)]': "[]"}),
    Wrong(
        "passes when all is right",
        "must name its arguments",
        change={"(key, value, request)": "(name, value, request)"},
    ),
    Wrong("sends nothing", "let a request out", change={'"none"': '"new_episodes"'}),
    Wrong("sends nothing", "let a request out", file="let_a_request_out"),
    Wrong("passes on a rewrite", "second right hook", change={'"body", "promised_headers"': '"body", "headers"'}),
    Wrong("passes on a rewrite", "second right hook", change={'"body"': '"raw_body"'}),
    Wrong(
        "catches: no station",
        "with no `station`",
        change={'assert (alert["station"], alert["below_c"]) == ("TOS", -5)': "pass"},
    ),
    Wrong("catches: wrong body", "do not compare bodies", change={'"body", "promised_headers"': '"promised_headers"'}),
    Wrong(
        "catches: no credentials",
        "do not filter it away",
        change={'[("authorization", keep_first_word)]': '["authorization"]'},
    ),
    Wrong(
        "catches: Basic",
        "keep the word",
        change={'[("authorization", keep_first_word)]': '[("authorization", "Bearer HIDDEN")]'},
    ),
    Wrong(
        "catches: no key", "no `Idempotency-Key`", change={'("Authorization", "Idempotency-Key")': '("Authorization",)'}
    ),
    Wrong(
        "catches: sends nothing",
        "Was the recording played",
        change={"assert cassette.all_played": "assert len(cassette) == 1"},
    ),
    Wrong("catches: wrong method", "sends `PUT`", change={"*recorder.match_on": '"uri"'}),
    Wrong("catches: wrong path", "to `/v1/alert`", change={"*recorder.match_on": '"method"'}),
    Wrong(
        "catches: no station",
        "with no `station`",
        change={'(alert["station"], alert["below_c"]) == ("TOS", -5)': "alert is not None"},
    ),
    Wrong(
        "catches: wrong result",
        "`below_c` of 5",
        change={'(alert["station"], alert["below_c"]) == ("TOS", -5)': 'alert["station"] == "TOS"'},
    ),
]
