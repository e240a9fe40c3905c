from urllib.parse import quote

from airflow.providers.http.hooks.http import HttpHook


class AmplitudeError(Exception):
    def __init__(self, status, message):
        super().__init__(status, message)
        self.status, self.message = status, message


class PropertyHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, path, fields=None):
        self.method = method
        options = {"timeout": 10, "check_response": False}
        response = self.run(f"api/2/taxonomy/{path}", fields, extra_options=options)
        try:
            body = response.json()
        except ValueError:
            body = {}
        match body:
            case {"success": True} if response.ok:
                return body.get("data")
            case {"errors": [{"message": message}, *_]}:
                raise AmplitudeError(response.status_code, message)
        raise AmplitudeError(response.status_code, response.text[:200])

    def upsert_property(self, event_type, name, value_type, is_required):
        raise NotImplementedError
