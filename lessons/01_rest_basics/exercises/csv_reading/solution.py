import requests


def reading_csv(base_url, token, station_id, date):
    response = requests.get(
        f"{base_url}/v1/readings",
        params={"station": station_id, "date": date},
        headers={"Authorization": f"Bearer {token}", "Accept": "text/csv"},
        timeout=10,
    )
    response.raise_for_status()
    return response.text
