import hashlib
import json

import requests
import tenacity
from airflow.sdk.exceptions import AirflowException


def is_temporary(error):
    if isinstance(error, AirflowException):
        return str(error).startswith(("429:", "500:", "502:", "503:", "504:"))
    return isinstance(error, (requests.ConnectionError, requests.Timeout))


def create_alert(hook, alert, run_id):
    work = json.dumps([run_id, alert], sort_keys=True)
    headers = {"Idempotency-Key": hashlib.sha256(work.encode()).hexdigest()}
    policy = {
        "retry": tenacity.retry_if_exception(is_temporary),
        "stop": tenacity.stop_after_attempt(3),
        "wait": tenacity.wait_exponential() + tenacity.wait_random(0, 1),
        "reraise": True,
    }
    response = hook.run_with_advanced_retry(
        policy, "v1/alerts", json=alert, headers=headers, extra_options={"timeout": 30}
    )
    return response.json()
