import json
from urllib.parse import urlencode
from urllib.request import Request, urlopen


def all_stations(base_url, token, query=""):
    request = Request(f"{base_url}/v1/stations{query}", headers={"Authorization": "Bearer " + token})
    with urlopen(request) as response:
        page = json.load(response)
    if page["next_cursor"] is None:
        return page["stations"]
    query = "?" + urlencode({"cursor": page["next_cursor"]})
    return page["stations"] + all_stations(base_url, token, query)
