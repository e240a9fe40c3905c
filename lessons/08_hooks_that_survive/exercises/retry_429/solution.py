import random
import time

RETRIED = {429, 500, 502, 503, 504}
ATTEMPTS = 5
LONGEST_WAIT = 300


def get_with_retries(hook, endpoint):
    options = {"timeout": 30, "check_response": False}
    for attempt in range(1, ATTEMPTS + 1):
        response = hook.run(endpoint, extra_options=options)
        if response.status_code not in RETRIED or attempt == ATTEMPTS:
            break
        asked = int(response.headers.get("Retry-After", 0))
        if asked > LONGEST_WAIT:
            break
        backoff = 2 ** (attempt - 1) + random.random()
        time.sleep(max(asked, backoff))
    response.raise_for_status()
    return response
