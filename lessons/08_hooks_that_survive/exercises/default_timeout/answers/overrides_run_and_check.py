from airflow.providers.http.hooks.http import HttpHook


class TimedHook(HttpHook):
    def run_and_check(self, session, prepped_request, extra_options):
        self.merged_extra = {}
        return super().run_and_check(session, prepped_request, {"timeout": 20.0} | extra_options)
