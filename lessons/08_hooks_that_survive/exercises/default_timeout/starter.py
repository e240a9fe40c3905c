from airflow.providers.http.hooks.http import HttpHook


class TimedHook(HttpHook):
    def get_conn(self, headers=None, extra_options=None):
        raise NotImplementedError
