from airflow.providers.http.hooks.http import HttpHook


class CategoryHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, endpoint, **options):  # the same as in the lesson
        with self.get_conn() as session:
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        response.raise_for_status()
        return response.json()

    def create_category(self, name):
        fields = {"category_name": name}
        self._request("POST", "api/2/taxonomy/category", json=fields)
