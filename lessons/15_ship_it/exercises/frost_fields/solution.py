from airflow.providers.http.hooks.http import HttpHook


class FrostHook(HttpHook):
    def __init__(self, http_conn_id="frost_default", *, method="GET", **kwargs):
        super().__init__(method=method, http_conn_id=http_conn_id, **kwargs)

    def get_conn(self, headers=None, extra_options=None):
        session = super().get_conn(headers, extra_options)
        for name in ("station", "below_c"):
            session.headers.pop(name, None)
        return session

    def _request(self, method, endpoint, **options):  # lesson 05's, without the token
        with self.get_conn() as session:
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        response.raise_for_status()
        return response.json()

    def is_icy(self):
        extra = self.get_connection(self.http_conn_id).extra_dejson
        station, below_c = extra.get("station"), extra.get("below_c")
        if not station:
            raise ValueError(f"Connection {self.http_conn_id} needs a station.")
        limit = 3 if below_c in (None, "") else float(below_c)
        reading = self._request("GET", "v1/readings", params={"station": station})
        return reading["temp_c"] < limit
