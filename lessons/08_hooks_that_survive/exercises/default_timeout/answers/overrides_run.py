from airflow.providers.http.hooks.http import HttpHook


class TimedHook(HttpHook):
    def run(self, endpoint=None, data=None, headers=None, extra_options=None, **kwargs):
        usual = self.get_connection(self.http_conn_id).extra_dejson.get("timeout", 20)
        options = {"timeout": (5, usual), **(extra_options or {})}
        return super().run(endpoint, data, headers, options, **kwargs)
