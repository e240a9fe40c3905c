import requests
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import BaseSensorOperator, PokeReturnValue
from airflow.sdk.exceptions import AirflowFailException


class ReportHook(HttpHook):  # the same as the lesson's ForecastHook, apart from report
    def __init__(self, http_conn_id="weather"):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, endpoint, **options):
        with self.get_conn() as session:
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=10, **options)
        response.raise_for_status()
        return response.json()

    def report(self, report_id):
        return self._request("GET", f"v1/reports/{report_id}")


class ReportSensor(BaseSensorOperator):
    template_fields = ("report_id",)

    def __init__(self, *, report_id, http_conn_id="weather", **kwargs):
        super().__init__(**kwargs)
        self.report_id = report_id
        self.http_conn_id = http_conn_id

    def poke(self, context):
        try:
            report = ReportHook(self.http_conn_id).report(self.report_id)
        except (requests.ConnectionError, requests.Timeout) as error:
            self.log.warning("No response this time: %s", error)
            return False
        except requests.HTTPError as error:
            if error.response.status_code not in (429, 500, 502, 503, 504):
                raise
            self.log.warning("No report this time: %s", error)
            return False
        if report["state"] == "failed":
            raise AirflowFailException(f"Report {self.report_id} failed.")
        is_done = report["state"] == "done"
        return PokeReturnValue(is_done, xcom_value=report.get("reading"))
