from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
    Right(file="another_way_2"),
]
WRONG = [
    Wrong(
        "keeps the arguments",
        "without those headers",
        change={"(headers, extra_options)": "(extra_options=extra_options)"},
    ),
    Wrong("forgets options", "after one with its own timeout", change={"self.merged_extra = {}": "pass"}),
    Wrong(
        "uses the call's timeout",
        "in `extra_options` and no timeout",
        change={'.setdefault("timeout", 20)': '["timeout"] = 20'},
    ),
    Wrong(
        "has a default",
        "had no read timeout",
        change={'self.merged_extra.setdefault("timeout", 20)': "session.timeout = 20"},
    ),
    Wrong(
        "has a default",
        "With only `check_response`",
        change={"= {}": '= {"timeout": 20}', 'self.merged_extra.setdefault("timeout", 20)': "pass"},
    ),
    Wrong(
        "uses the connection's timeout",
        "With no options and a timeout of",
        change={"(headers, extra_options)": '(headers, {"timeout": 20} | (extra_options or {}))'},
    ),
    Wrong(
        "forgets options",
        "`check_response` stuck",
        change={"self.merged_extra = {}": 'self.merged_extra.pop("timeout", None)'},
    ),
    Wrong(
        "leaves the caller's dict",
        "Leave that dict",
        change={"self.merged_extra = {}": 'extra_options.setdefault("timeout", 20)'},
    ),
]
