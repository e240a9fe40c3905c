import tenacity
from airflow.providers.http.hooks.http import HttpHook


class TokenHook(HttpHook):
    account = None

    def __init__(self, *, http_conn_id):
        super().__init__("GET", http_conn_id)

    def whoami(self):
        token = self.get_connection(self.http_conn_id).password

        def sign(request):
            request.headers["Authorization"] = f"Bearer {token}"
            return request

        retry = {"stop": tenacity.stop_after_attempt(2), "wait": tenacity.wait_fixed(5)}
        self.account = (
            self.account or self.run_with_advanced_retry(retry, "v1/me", auth=sign, extra_options={"timeout": 9}).json()
        )
        return self.account
