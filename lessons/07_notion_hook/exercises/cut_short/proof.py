from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"json=body": 'json={**body, "page_size": 1}'}),
    Right(file="fetches_the_rest"),
]
WRONG = [
    Wrong(
        "notices an incomplete result",
        "The last page said",
        change={'page.get("request_status", {}).get("type") == "incomplete"': "len(rows) >= 10_000"},
    ),
    Wrong("notices an incomplete result", "The last page said", change={"raise RuntimeError": "print"}),
    Wrong(
        "notices an incomplete result",
        "The last page said",
        change={
            'page.get("request_status", {}).get("type") == "incomplete"': 'page.get("request_status") == "incomplete"'
        },
    ),
    Wrong(
        "notices an incomplete result",
        "Only the first page said",
        change={
            'page.get("request_status", {}).get("type") == "incomplete"': (
                'not page["has_more"] and page.get("request_status", {}).get("type") == "incomplete"'
            )
        },
    ),
    Wrong(
        "notices an incomplete result",
        "in the middle said",
        change={
            'page.get("request_status", {}).get("type") == "incomplete"': (
                '(not body or not page["has_more"]) and page.get("request_status", {}).get("type") == "incomplete"'
            )
        },
    ),
    Wrong(
        "notices an incomplete result",
        "an empty page said",
        change={
            'page.get("request_status", {}).get("type") == "incomplete"': (
                'page["results"] and page.get("request_status", {}).get("type") == "incomplete"'
            )
        },
    ),
    Wrong(
        "accepts a whole result",
        "the type `complete`, you raised",
        change={'page.get("request_status", {}).get("type") == "incomplete"': '"request_status" in page'},
    ),
    Wrong(
        "accepts a whole result",
        "no `request_status`, you raised",
        change={'.get("request_status", {})': '["request_status"]'},
    ),
    Wrong("notices an incomplete result", "you returned `None`. Raise", change={"raise RuntimeError": "return print"}),
    Wrong("returns a list", "Return a list", change={'rows += page["results"]': 'yield from page["results"]'}),
    Wrong(
        "gives every row",
        "still had `has_more: true`",
        change={
            "while True:": "for number in range(10):",
            'not page["has_more"]': 'not page["has_more"] or number == 9',
        },
    ),
    Wrong("lets an API error propagate", "kept getting 400", file="stops_at_a_refused_cursor"),
]
