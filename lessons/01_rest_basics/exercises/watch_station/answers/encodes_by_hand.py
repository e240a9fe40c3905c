import json
from urllib.parse import urlencode

import requests


def watch_station(base_url, token, station_id, below_c, email):
    def post(path, body, kind):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": f"application/{kind}"}
        response = requests.post(f"{base_url}/v1/{path}", body, headers=headers)
        assert response.status_code == 201
        return response

    post("subscriptions", urlencode({"email": email, "station": station_id}), "x-www-form-urlencoded")
    alert = dict(station=station_id, below_c=float(below_c), note="Frost", notify={"email": email})
    return int(post("alerts", json.dumps(alert), "json").headers["Location"].split("/")[-1])
