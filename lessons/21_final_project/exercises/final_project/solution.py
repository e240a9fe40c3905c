import random
import time

import requests
from airflow.providers.http.hooks.http import HttpHook

ATTEMPTS = 5


class ApiError(Exception):
    def __init__(self, response):
        super().__init__(f"{response.status_code}: {response.text[:200]}")
        self.response = response
        self.status_code = response.status_code


class DrillHook(HttpHook):
    def __init__(self, http_conn_id="drill"):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _send(self, method, endpoint, **options):
        key = self.get_connection(self.http_conn_id).password
        with self.get_conn({"Authorization": f"Bearer {key}"}) as session:
            session.auth = lambda request: request  # so no .netrc replaces the header
            url = self.url_from_endpoint(endpoint)
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        if not response.ok:
            raise ApiError(response)
        return response.json()

    def _request(self, method, endpoint, *, safe=False, **options):
        safe = safe or method == "GET"
        for attempt in range(1, ATTEMPTS + 1):
            wait = 2 ** (attempt - 1) + random.random()
            try:
                return self._send(method, endpoint, **options)
            except (requests.ConnectionError, requests.Timeout):
                if attempt == ATTEMPTS or not safe:
                    raise
            except ApiError as error:
                retry = error.status_code == 429 or (safe and error.status_code >= 500)
                if attempt == ATTEMPTS or not retry:
                    raise
                wait = max(wait, int(error.response.headers.get("Retry-After", 0)))
            time.sleep(wait)

    def get_record(self, record_id):
        try:
            return self._request("GET", f"api/v3/visits/{record_id}")["visit"]
        except ApiError as error:
            if error.status_code == 404:
                return None
            raise

    def list_records(self):
        params = {"page_size": 25, "page": 0}
        while True:
            page = self._request("GET", "api/v3/visits", params=params)
            yield from page["items"]
            if params["page"] + 1 >= page["meta"]["total_pages"]:
                return
            params["page"] += 1

    def create_record(self, fields):
        options = {"data": fields, "safe": False}
        return self._request("POST", "api/v3/visits", **options)["visit"]
