import requests


def find_station(base_url, token, station_id):
    url = f"{base_url}/v1/stations/{station_id}"
    headers = {"Authorization": f"Bearer {token}"}
    response = requests.get(url, headers=headers, timeout=10)
    if response.status_code == 404:
        return None
    response.raise_for_status()
    return response.json()
