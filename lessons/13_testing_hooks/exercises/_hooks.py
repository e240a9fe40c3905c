"""The hooks that a learner's tests are given: one with a choice of bugs, and a right one written differently.

Both have the public methods of the lesson's hook, with the same signatures.
"""

import json
import uuid

import requests
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk.exceptions import AirflowException

from ._tests import REWRITTEN


def hook_class(variant, remembered=None):
    if variant == REWRITTEN:
        return rewritten()

    class WeatherHook(HttpHook):
        def __init__(self, http_conn_id="weather_token"):
            super().__init__(method="GET", http_conn_id=http_conn_id)

        def _request(self, method, endpoint, **options):
            with self.get_conn() as session:
                if variant != "no credentials":
                    word = "Basic" if variant == "Basic" else "Bearer"
                    session.headers["Authorization"] = f"{word} {self.get_connection(self.http_conn_id).password}"
                route = {"verify": session.verify, "proxies": session.proxies}
                return session.request(method, self.url_from_endpoint(endpoint), timeout=30, **route, **options)

        def reading(self, station, date=None, **query):
            params = {"station": station, "date": None if variant == "no date" else date, **query}
            response = self._request("GET", "v1/readings", params=params)
            if not response.ok:
                match variant:
                    case "swallows errors":
                        return None
                    case "wrong exception":
                        raise AirflowException(f"{response.status_code}:{response.reason}")
                    case "no response":
                        raise requests.HTTPError(f"{response.status_code} Client Error: {response.reason}")
                    case "wrong status":
                        response.status_code = 400
            response.raise_for_status()
            reading = response.json()
            if variant == "string":
                reading["temp_c"] = str(reading["temp_c"])
            if variant == "wrong station":
                reading["station"] = "AMS" if station == "HEL" else "HEL"
            return reading

        def alert(self, alert_id):
            response = self._request("GET", f"v1/alerts/{alert_id}")
            response.raise_for_status()
            return response.json()

        def create_alert(self, station, below_c, key=None, note=""):
            if variant == "sends nothing":
                return dict(remembered)
            body = {"station": station, "below_c": abs(below_c) if variant == "wrong body" else below_c}
            if note:
                body["note"] = note
            headers = {"Idempotency-Key": {"no key": None, "own key": uuid.uuid4().hex}.get(variant, key)}
            method = "PUT" if variant == "wrong method" else "POST"
            endpoint = "v1/alert" if variant == "wrong path" else "v1/alerts"
            response = self._request(method, endpoint, json=body, headers=headers)
            response.raise_for_status()
            alert = response.json()
            if variant == "no station":
                del alert["station"]
            if variant == "wrong result":
                alert["below_c"] = abs(alert["below_c"])
            return alert

    return WeatherHook


def rewritten():
    class WeatherHook(HttpHook):
        def __init__(self, http_conn_id="weather_token"):
            super().__init__(method="GET", http_conn_id=http_conn_id)

        def _call(self, method, path, headers, **options):
            token = self.get_connection(self.http_conn_id).password
            headers = {"user-agent": "parcel-co", "authorization": f"Bearer {token}", **headers}
            response = requests.request(method, self.url_from_endpoint(path), headers=headers, timeout=9, **options)
            if not response.ok:
                raise requests.HTTPError("The weather service refused.", response=response)
            return dict(sorted(response.json().items()))

        def reading(self, station, date=None, **query):
            return self._call("GET", "v1/readings", {}, params={**query, "date": date, "station": station})

        def alert(self, alert_id):
            return self._call("GET", f"v1/alerts/{alert_id}", {})

        def create_alert(self, station, below_c, key=None, note=""):
            fields = {"below_c": below_c, "station": station} | ({"note": note} if note else {})
            body = json.dumps(fields, separators=(",", ":")).encode()
            headers = {"content-type": "application/json", "idempotency-key": key}
            return self._call("POST", "v1/alerts", headers, data=body)

    return WeatherHook
