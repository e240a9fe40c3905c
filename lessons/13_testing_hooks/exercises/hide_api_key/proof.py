from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'["api_key"]': '[("api_key", "HIDDEN")]'})]
WRONG = [
    Wrong("removes the API key", "still holds", change={"filter_query": "filter_post_data"}),
    Wrong("removes the token", "header's token", change={'filter_headers=["authorization"],': ""}),
    Wrong("keeps the other query parameters", "has lost", change={'["api_key"]': '["api_key", "station"]'}),
]
