import requests


def count_stations(base_url, token):
    url = f"{base_url}/v1/stations"
    headers = {"Authorization": f"Bearer {token}"}
    count, cursor = 0, None
    while True:
        query = {"cursor": cursor}  # requests leaves out a value that is None
        response = requests.get(url, params=query, headers=headers, timeout=10)
        response.raise_for_status()
        page = response.json()
        count += len(page["stations"])
        cursor = page["next_cursor"]
        if len(page["stations"]) < 5:
            return count
