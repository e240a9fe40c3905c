import hashlib
import json
import random
import time

import requests

RETRIED = {429, 500, 502, 503, 504}


def create_alert(hook, alert, run_id):
    work = json.dumps([run_id, alert], sort_keys=True)
    headers = {"Idempotency-Key": hashlib.sha256(work.encode()).hexdigest()}
    options = {"timeout": 30, "check_response": False}
    for attempt in (1, 2, 3):
        try:
            response = hook.run(
                "v1/alerts", json=alert, headers=headers, extra_options=options
            )
            if response.status_code not in RETRIED or attempt == 3:
                response.raise_for_status()
                return response.json()
        except (requests.ConnectionError, requests.Timeout):
            if attempt == 3:
                raise
        time.sleep(2 ** (attempt - 1) + random.random())
