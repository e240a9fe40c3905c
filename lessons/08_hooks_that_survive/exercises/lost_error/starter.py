import time

import requests
from airflow.providers.http.hooks.http import HttpHook

ATTEMPTS = 5


def fetch_account():
    hook = HttpHook("GET", "weather")
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return hook.run("v1/me", extra_options={"timeout": 30}).json()
        except requests.ConnectionError:
            time.sleep(2 ** (attempt - 1))
