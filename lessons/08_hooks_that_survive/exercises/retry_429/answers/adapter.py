from requests.adapters import HTTPAdapter
from urllib3 import Retry


class Waiting(Retry):
    def get_backoff_time(self):
        return super().get_backoff_time() or 0.1

    def parse_retry_after(self, retry_after):
        if int(retry_after) > 300:
            raise RuntimeError("Too long")
        return super().parse_retry_after(retry_after)


def get_with_retries(hook, endpoint):
    retry = Waiting(total=4, status_forcelist=[429, 500, 502, 503, 504], backoff_factor=1)
    session = hook.get_conn()
    session.mount("https://", HTTPAdapter(max_retries=retry))
    route = {"verify": session.verify, "proxies": session.proxies}
    response = session.get(hook.url_from_endpoint(endpoint), timeout=10, **route)
    response.raise_for_status()
    return response
