from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'"v1/stations"': 'f"/v1/stations?country={country}"', '{"country": country}': '{"limit": 100}'}),
    Right(
        change={
            '{"country": country}': "None",
            "response_filter=cities": (
                'response_filter=lambda rs: [s["city"] for r in rs for s in r.json()["stations"] if '
                's["country"] == country]'
            ),
        }
    ),
]
WRONG = [
    Wrong(
        "follows the cursor to the end",
        "stopped after page 1",
        change={
            "pagination_function=next_page,": "",
            '{"country": country}': '{"country": country, "limit": 100}',
            "in responses": "in [responses]",
        },
    ),
    Wrong(
        "follows the cursor to the end",
        "stopped after page 2",
        change={"cursor is None": 'cursor is None or not response.json()["stations"]'},
    ),
    Wrong("stops at the last page", "still asking", change={"None if cursor is None else": ""}),
    Wrong("stops at the last page", "still asking", change={'{"data": {"cursor": cursor}}': '{"cursor": cursor}'}),
    Wrong(
        "filters a list of responses",
        "on a list",
        change={'[response.json()["stations"] for response in responses]': "responses.json()"},
    ),
    Wrong("keeps to the country", "Send `country` with every request", change={'data={"country": country},': ""}),
    Wrong("returns every city", "Take the stations of every page", change={"in responses": "in responses[:1]"}),
    Wrong("returns only city names", "only city names", change={"response_filter=cities,": ""}),
    Wrong(
        "keeps the order",
        "not in the order",
        change={"response_filter=cities": "response_filter=lambda rs: sorted(cities(rs))"},
    ),
    Wrong(
        "asks about the given country", "asked for the country `NO`", change={'"country": country': '"country": "NO"'}
    ),
    Wrong(
        "keeps repeated cities",
        "names it once",
        change={"filter=cities": "filter=lambda rs: list(dict.fromkeys(cities(rs)))"},
    ),
    Wrong("runs", "405", change={'method="GET",': ""}),
    Wrong("returns every city", "Take the stations of every page", change={"in responses": "in responses[:-1]"}),
    Wrong("returns every city", "Take the stations of every page", change={"in pages for": "in pages[:3] for"}),
]
