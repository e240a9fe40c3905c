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
        path, scope = f"event-property/{quote(name)}", {"event_type": event_type}
        form = scope | {"type": value_type, "is_required": "true" if is_required else "false"}

        def read():
            return {p["event_property"]: p for p in self._request("GET", "event-property", scope)}.get(name)

        outcome = None
        if not read():
            try:
                self._request("POST", "event-property", scope | {"event_property": name})
                outcome = "created"
            except AmplitudeError as error:
                if error.status != 409:
                    raise
                self._request("POST", path + "/restore", scope)
                outcome = "restored"
        now = read()
        if now["type"] == value_type and now["is_required"] == is_required:
            return outcome or "unchanged"
        self._request("PUT", path, form | {"overrideScope": "override"})
        return outcome or "updated"
