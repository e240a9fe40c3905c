import random
import time

import requests
from airflow.providers.http.hooks.http import HttpHook
from requests.auth import AuthBase
from urllib3 import Retry

# Everything down to _request is the same as in the lesson.
ATTEMPTS = 5
MAX_WAIT = 300
TRANSIENT = {500, 502, 503, 504}


class BearerAuth(AuthBase):
    def __init__(self, token):
        self.token = token

    def __call__(self, request):
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


class ApiError(Exception):
    def __init__(self, response, message):
        super().__init__(f"{response.status_code}: {message}")
        self.response = response
        self.status_code = response.status_code
        self.message = message


def should_retry(error, safe):
    if not isinstance(error, ApiError):  # no response, so the work may have been done
        return safe
    return error.status_code == 429 or (safe and error.status_code in TRANSIENT)


def seconds_to_wait(error, attempt):
    backoff = 2 ** (attempt - 1) + random.random()
    if not isinstance(error, ApiError):
        return backoff
    asked = error.response.headers.get("Retry-After", "0")
    return max(backoff, Retry().parse_retry_after(asked))


class ReliableHook(HttpHook):
    def __init__(self, http_conn_id="weather_token"):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _send(self, method, endpoint, **options):
        token = self.get_connection(self.http_conn_id).password
        with self.get_conn() as session:
            session.auth = BearerAuth(token)
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        if not response.ok:
            raise ApiError(response, response.text[:200])
        return response.json() if response.content else None

    def _request(self, method, endpoint, *, safe=False, **options):
        if method == "GET":
            safe = True
        for attempt in range(1, ATTEMPTS + 1):
            try:
                return self._send(method, endpoint, **options)
            except (ApiError, requests.ConnectionError, requests.Timeout) as error:
                if attempt == ATTEMPTS or not should_retry(error, safe):
                    raise
                wait = seconds_to_wait(error, attempt)
                if wait > MAX_WAIT:
                    raise
                self.log.warning("Attempt %s failed. Waiting %.0f s.", attempt, wait)
                time.sleep(wait)
