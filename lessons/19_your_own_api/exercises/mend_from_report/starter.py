from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import JsonApiHook


class ReadingsHook(JsonApiHook):
    def temperatures(self, stations):
        found = {}
        for station in stations:
            query = {"station": station}
            try:
                # A reading can be slow.
                response = self.send("GET", "v1/readings", params=query, timeout=None)
            except ApiError:
                continue  # the station has closed
            header = response.request.headers["Authorization"]
            self.log.debug("Read %s with %s", station, header)
            found[station] = response.json()["temp_c"]
        return found
