import pprint
import uuid

import requests


def create_alert(hook, alert, run_id):
    key = str(uuid.uuid5(uuid.NAMESPACE_URL, pprint.pformat((run_id, alert))))
    session = hook.get_conn({"idempotency-key": key})
    route = {"verify": session.verify, "proxies": session.proxies}
    for _ in range(3):
        try:
            response = session.post(hook.url_from_endpoint("v1/alerts"), json=alert, timeout=9, **route)
        except requests.ConnectionError:
            continue
        if response.status_code not in (429, 500, 502, 503, 504):
            response.raise_for_status()
            return response.json()
    raise RuntimeError("No luck")
