import requests
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import BaseSensorOperator
from airflow.sdk.exceptions import AirflowException, AirflowFailException


class ReportSensor(BaseSensorOperator):
    template_fields = ["id", "conn"]

    def __init__(self, report_id, http_conn_id, **kwargs):
        super().__init__(**kwargs)
        self.id, self.conn = report_id, http_conn_id

    def poke(self, context):
        hook = HttpHook("GET", self.conn)
        try:
            self.body = hook.run(f"/v1/reports/{self.id}", extra_options={"timeout": (3, 9)}).json()
        except requests.RequestException:
            return False
        except AirflowException as error:
            if str(error)[:3] in ("429", "500", "502", "503", "504"):
                return None
            raise
        if self.body["state"] == "failed":
            raise AirflowFailException("failed")
        return "reading" in self.body

    def execute(self, context):
        super().execute(context)
        return self.body["reading"]
