from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="overrides_run"),
    Right(file="overrides_run_and_check"),
]
WRONG = [
    Wrong(
        "passes the arguments on",
        "without those headers",
        change={"(headers, extra_options)": "(extra_options=extra_options)"},
    ),
    Wrong("forgets a call's options", "after one with its own timeout", change={"self.merged_extra = {}": "pass"}),
    Wrong(
        "lets a call set the timeout",
        "in `extra_options` and no timeout",
        change={'.setdefault("timeout", 20)': '["timeout"] = 20'},
    ),
    Wrong(
        "has a default timeout",
        "had no read timeout",
        change={'self.merged_extra.setdefault("timeout", 20)': "session.timeout = 20"},
    ),
    Wrong(
        "has a default timeout",
        "With only `check_response`",
        change={"= {}": '= {"timeout": 20}', 'self.merged_extra.setdefault("timeout", 20)': "pass"},
    ),
    Wrong(
        "uses the connection's timeout",
        "With no options and a timeout of",
        change={"(headers, extra_options)": '(headers, {"timeout": 20} | (extra_options or {}))'},
    ),
    Wrong(
        "forgets a call's options",
        "kept `check_response`",
        change={"self.merged_extra = {}": 'self.merged_extra.pop("timeout", None)'},
    ),
    Wrong(
        "leaves the caller's dict unchanged",
        "Leave that dict",
        change={"self.merged_extra = {}": 'extra_options.setdefault("timeout", 20)'},
    ),
    Wrong("passes the arguments on", "`json=`", file="overrides_run", change={"options, **kwargs)": "options)"}),
    Wrong(
        "leaves the caller's dict unchanged",
        "became `{}`",
        file="overrides_run",
        change={'{"timeout": (5, usual),': '{"timeout": (extra_options or {}).pop("timeout", usual),'},
    ),
    Wrong(
        "lets a call set the timeout",
        "in `extra_options` and no timeout",
        change={'.setdefault("timeout", 20)': '["timeout"] = int(self.merged_extra.get("timeout", 20))'},
    ),
    Wrong(
        "keeps POST as the default method",
        "sent a GET",
        change={
            "def get_conn(self,": (
                'def __init__(self, method="GET", *args, **kwargs):\n'
                "    super().__init__(method, *args, **kwargs)\n"
                "\n"
                "def get_conn(self,"
            ),
        },
    ),
]
