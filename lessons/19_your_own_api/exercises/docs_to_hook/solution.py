from itertools import count

from hooklab_provider.hooks.base import Complaint, Credentials, JsonApiHook


class DepotHook(JsonApiHook):
    hook_name = "Depot"

    def sign_in(self, connection):
        return Credentials({"X-Depot-Key": self.required(connection.password, "a key as its password")})

    def complaint(self, response, body):
        if body.get("ok") is False:
            return Complaint(body["problem"]["text"], code=body["problem"]["code"])
        return None

    def iter_parcels(self, status):
        for page in count(1):
            search = {"status": status, "page": page, "per_page": 50}
            answer = self.request("POST", "v2/parcels/search", json=search, safe=True)
            yield from answer["parcels"]
            if page >= answer["last_page"]:
                return
