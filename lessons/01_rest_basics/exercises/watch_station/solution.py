import requests


def watch_station(base_url, token, station_id, below_c, email):
    with requests.Session() as session:
        session.headers["Authorization"] = f"Bearer {token}"

        alert = {"station": station_id, "below_c": below_c, "notify": {"email": email}}
        created = session.post(f"{base_url}/v1/alerts", json=alert, timeout=10)
        created.raise_for_status()

        form = {"station": station_id, "email": email}
        subscribed = session.post(f"{base_url}/v1/subscriptions", data=form, timeout=10)
        subscribed.raise_for_status()
    return created.json()["id"]
