from airflow.providers.http.hooks.http import HttpHook


class RepairHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, endpoint, **options):
        key = self.get_connection(self.http_conn_id).password
        with self.get_conn() as session:
            session.headers["X-Spokely-Key"] = f"Bearer {key}"
            url = self.url_from_endpoint(endpoint)
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        response.raise_for_status()
        return response.json()

    def get_record(self, record_id):
        return self._request("GET", f"v1/repairs/{record_id}")["data"]
