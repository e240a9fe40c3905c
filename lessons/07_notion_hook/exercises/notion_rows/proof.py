from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="providers_hook"),
    Right(change={"json=body": 'json=body | {"page_size": 1}', "2026-03-11": "2025-09-03"}),
    Right(file="generator_expression"),
]
WRONG = [
    Wrong("sends the version", "no `Notion-Version` header", change={"default_headers": "headers"}),
    Wrong("sends the version", "the version `2026-12-01`", change={"2026-03-11": "2026-12-01"}),
    Wrong("sends the token", "Notion responded with 401", change={"Bearer {": "Basic {"}),
    Wrong("uses its connection", "looked up `notion`", change={"=http_conn_id)": '="notion")'}),
    Wrong(
        "uses its connection",
        "connection's host is",
        change={"self.url_from_endpoint(endpoint)": '"https://api.notion.test/" + endpoint'},
    ),
    Wrong(
        "gives every row", "still had `has_more: true`", change={'not page["has_more"]': 'len(page["results"]) < 100'}
    ),
    Wrong(
        "gives every row",
        "fetched held 0",
        change={'not page["has_more"]': 'not page["has_more"] or not page["results"]'},
    ),
    Wrong(
        "gives every row",
        "its rows count too",
        change={'yield from page["results"]': 'yield from page["results"] if page["has_more"] else []'},
    ),
    Wrong(
        "sends the filter with every page",
        "cursor but no filter",
        change={'body["start_cursor"] = page["next_cursor"]': 'body = {"start_cursor": page["next_cursor"]}'},
    ),
    Wrong(
        "sends a valid query",
        "body.property should be not present",
        change={'body = {} if filter is None else {"filter": filter}': "body = filter or {}"},
    ),
    Wrong(
        "gives only matching rows",
        "not asked for",
        change={'body = {} if filter is None else {"filter": filter}': "body = {}"},
    ),
    Wrong(
        "works without a filter",
        "Leave the key out",
        change={'body = {} if filter is None else {"filter": filter}': 'body = {"filter": filter}'},
    ),
    Wrong(
        "sends the cursor in the body",
        "in the URL",
        change={
            'body = {} if filter is None else {"filter": filter}': (
                'body = {} if filter is None else {"filter": filter}; query = {}'
            ),
            "json=body": "json=body, params=query",
            'body["start': 'query["start',
        },
    ),
    Wrong(
        "fetches a page only when it is needed",
        "before any row was asked for",
        change={
            "while True:": "rows = []\nwhile True:",
            'yield from page["results"]': 'rows += page["results"]',
            'if not page["has_more"]: return': 'if not page["has_more"]:\n    return rows',
        },
    ),
    Wrong(
        "fetches a page only when it is needed",
        "did not need the last yet",
        change={
            "while True:": "rows = []\nwhile True:",
            'yield from page["results"]': 'rows += page["results"]',
            'if not page["has_more"]: return': 'if not page["has_more"]:\n    return (yield from rows)',
        },
    ),
    Wrong(
        "gives rows as they came",
        "Each should be one item of `results`",
        change={'yield from page["results"]': 'yield page["results"]'},
    ),
    Wrong(
        "starts each call at the first page",
        "earlier call's cursor",
        change={
            "=http_conn_id)": "=http_conn_id); self.body = {}",
            'body = {} if filter is None else {"filter": filter}': (
                'body = self.body; body.update({"filter": filter} if filter else {})'
            ),
        },
    ),
    Wrong(
        "raises on errors",
        "ended quietly",
        change={
            'page = self._request("POST", endpoint, json=body)': (
                'try:\n    page = self._request("POST", endpoint, json=body)\nexcept Exception:\n    return'
            )
        },
    ),
    Wrong("is an HttpHook", "subclass of `HttpHook`", change={"NotionHook(HttpHook)": "NotionHook"}),
    Wrong("gives every row", "still had `has_more: true`", change={"while True:": "for _ in range(10):"}),
]
