from airflow.providers.http.hooks.http import HttpHook


class FrostHook(HttpHook):
    def __init__(self, http_conn_id="frost_default", *, method="GET", **kwargs):
        super().__init__(method=method, http_conn_id=http_conn_id, **kwargs)

    def _request(self, method, endpoint, **options):  # lesson 05's, without the token
        with self.get_conn() as session:
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        response.raise_for_status()
        return response.json()

    def is_icy(self):
        raise NotImplementedError
