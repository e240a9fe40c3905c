from airflow.providers.http.hooks.http import HttpHook


class ApiError(Exception):  # the same as in the lesson
    def __init__(self, response, message):
        super().__init__(f"{response.status_code}: {message}")
        self.response = response
        self.status_code = response.status_code
        self.message = message


class NightlyHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, endpoint, **options):
        with self.get_conn() as session:
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        if not response.ok:
            raise ApiError(response, response.text[:200])
        body = response.json() if response.content else None
        return body

    def create_category(self, name):
        self._request("POST", "api/2/taxonomy/category", data={"category_name": name})
