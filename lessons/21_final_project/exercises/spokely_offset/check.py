from airflow.providers.http.hooks.http import HttpHook

from .._spokely import spokely

NAME = "list_repairs"


class SpokelyHook(HttpHook):
    def _request(self, method, endpoint, **options):
        headers = {"X-Spokely-Key": self.get_connection(self.http_conn_id).password}
        with self.get_conn(headers) as session:
            response = session.request(method, self.url_from_endpoint(endpoint), timeout=30, **options)
        response.raise_for_status()
        return response.json()


def check(t, list_repairs):
    api, conn_id = spokely(t)
    got = list(list_repairs(SpokelyHook("GET", conn_id)) or [])
    sizes = [len(sent.reply.json.get("repairs", [])) for sent in t.wire]
    message = f"You yielded {len(got)} repairs, and there are {len(api.records)}. The pages had these sizes: {sizes}."
    if any(got.count(repair) > 1 for repair in got):
        message += " Some repairs came twice."
    t.expect(got == api.records, "reads every page", message)
