from airflow.providers.http.hooks.http import HttpHook


class TimedHook(HttpHook):
    def get_conn(self, headers=None, extra_options=None):
        self.merged_extra = {}  # forget the last call's options
        session = super().get_conn(headers, extra_options)
        self.merged_extra.setdefault("timeout", 20)
        return session
