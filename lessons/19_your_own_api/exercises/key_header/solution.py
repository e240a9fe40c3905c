from hooklab_provider.hooks.base import Credentials, JsonApiHook


class LockerHook(JsonApiHook):
    def sign_in(self, connection):
        return Credentials({"X-Api-Key": connection.password})

    def lockers(self):
        return self.request("GET", "v1/lockers")
