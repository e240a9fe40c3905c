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
        path, scope = "event-property/" + quote(name, safe=""), {"event_type": event_type}
        form = {**scope, "type": value_type, "is_required": str(is_required).lower()}
        update = {**form, "overrideScope": "override"}  # or the shared property may change
        try:
            current = self._request("GET", path, scope)
        except AmplitudeError as error:
            if (error.status, error.message) != (400, "Not found"):
                raise
            current = None

        if current is not None:
            if (current["type"], current["is_required"]) == (value_type, is_required):
                return "unchanged"
            self._request("PUT", path, update)
            return "updated"

        try:
            self._request("POST", "event-property", {"event_property": name, **form})
            return "created"
        except AmplitudeError as error:
            if error.status != 409:
                raise
        self._request("POST", f"{path}/restore", scope)
        self._request("PUT", path, update)  # it comes back with its old fields
        return "restored"
