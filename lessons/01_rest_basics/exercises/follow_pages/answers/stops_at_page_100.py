import requests


def all_stations(base_url, token):
    url, headers = f"{base_url}/v1/stations", {"Authorization": f"Bearer {token}"}
    stations, cursor = [], None
    for _ in range(100):
        query = {"limit": 100, "cursor": cursor}
        response = requests.get(url, params=query, headers=headers, timeout=10)
        response.raise_for_status()
        page = response.json()
        stations.extend(page["stations"])
        cursor = page["next_cursor"]
        if cursor is None:
            break
    return stations
