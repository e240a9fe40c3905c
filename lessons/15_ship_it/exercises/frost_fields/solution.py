from airflow.providers.http.hooks.http import HttpHook


class FrostHook(HttpHook):
    def __init__(self, http_conn_id="frost_default", *, method="GET", **kwargs):
        super().__init__(method=method, http_conn_id=http_conn_id, **kwargs)

    def get_conn(self, headers=None, extra_options=None):
        session = super().get_conn(headers, extra_options)
        for name in ("station", "below_c"):
            session.headers.pop(name, None)
        return session

    def is_icy(self):
        extra = self.get_connection(self.http_conn_id).extra_dejson
        station, below_c = extra.get("station"), extra.get("below_c")
        if not station:
            raise ValueError(f"Connection {self.http_conn_id} needs a station.")
        limit = 3 if below_c in (None, "") else float(below_c)
        response = self.run("v1/readings", {"station": station}, extra_options={"timeout": 30})
        return response.json()["temp_c"] < limit
