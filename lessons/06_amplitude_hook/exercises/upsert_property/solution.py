from urllib.parse import quote

from airflow.providers.http.hooks.http import HttpHook


class ApiError(Exception):  # the same as in the lesson
    def __init__(self, response, message):
        super().__init__(f"{response.status_code}: {message}")
        self.response = response
        self.status_code = response.status_code
        self.message = message


def error_message(response):  # the same as in the lesson
    try:
        return response.json()["errors"][0]["message"]
    except (ValueError, KeyError, IndexError):
        return response.text[:200]


class PropertyHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, endpoint, **options):  # the same as in the lesson
        with self.get_conn() as session:
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        if not response.ok:
            raise ApiError(response, error_message(response))
        body = response.json() if response.content else None
        if body and body.get("success") is False:
            raise ApiError(response, error_message(response))
        return body

    def upsert_property(self, event_type, name, value_type, is_required):
        properties = "api/2/taxonomy/event-property"
        path = f"{properties}/" + quote(name, safe="")
        scope = {"event_type": event_type}
        form = {**scope, "type": value_type, "is_required": str(is_required).lower()}
        # Without an override, a PUT may change the shared property.
        update = {**form, "overrideScope": "override"}
        try:
            current = self._request("GET", path, params=scope)["data"]
        except ApiError as error:
            if (error.status_code, error.message) != (400, "Not found"):
                raise
            current = None

        if current is not None:
            if (current["type"], current["is_required"]) == (value_type, is_required):
                return "unchanged"
            self._request("PUT", path, data=update)
            return "updated"

        try:
            self._request("POST", properties, data={"event_property": name, **form})
            return "created"
        except ApiError as error:
            if error.status_code != 409:
                raise
        self._request("POST", f"{path}/restore", data=scope)
        self._request("PUT", path, data=update)  # it comes back with its old fields
        return "restored"
