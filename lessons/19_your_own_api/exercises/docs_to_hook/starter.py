from hooklab_provider.hooks.base import Complaint, Credentials, JsonApiHook


class DepotHook(JsonApiHook):
    hook_name = "Depot"

    def sign_in(self, connection):
        raise NotImplementedError

    def complaint(self, response, body):
        raise NotImplementedError

    def iter_parcels(self, status):
        raise NotImplementedError
