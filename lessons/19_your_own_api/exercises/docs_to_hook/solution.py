from itertools import count

from hooklab_provider.hooks.base import Complaint, Credentials, JsonApiHook


class DepotHook(JsonApiHook):
    hook_name = "Depot"

    def sign_in(self, connection):
        key = self.required(connection.password, "a key as its password")  # not empty
        return Credentials({"X-Depot-Key": key})

    def complaint(self, response, body):
        if body.get("ok") is False:
            return Complaint(body["problem"]["text"], code=body["problem"]["code"])
        return None

    def iter_parcels(self, status):
        for page in count(1):
            search = {"status": status, "page": page, "per_page": 50}
            body = self.request("POST", "v2/parcels/search", json=search, safe=True)
            yield from body["parcels"]
            if page >= body["last_page"]:
                return
