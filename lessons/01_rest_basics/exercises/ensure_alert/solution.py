import requests


def ensure_alert(base_url, token, station_id, below_c):
    url = f"{base_url}/v1/alerts"
    with requests.Session() as session:
        session.headers["Authorization"] = f"Bearer {token}"
        listed = session.get(url, timeout=10)
        listed.raise_for_status()
        alerts = listed.json()["alerts"]
        found = [alert for alert in alerts if alert["station"] == station_id]
        if found:
            alert_url = f"{url}/{found[0]['id']}"
            response = session.patch(alert_url, json={"below_c": below_c}, timeout=10)
        else:
            new = {"station": station_id, "below_c": below_c}
            response = session.post(url, json=new, timeout=10)
    response.raise_for_status()
    return response.json()["id"]
