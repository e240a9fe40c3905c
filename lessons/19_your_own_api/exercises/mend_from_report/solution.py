from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import JsonApiHook


class ReadingsHook(JsonApiHook):
    def temperatures(self, stations):
        found = {}
        for station in stations:
            query = {"station": station}
            try:
                response = self.send("GET", "v1/readings", params=query, timeout=120)
            except ApiError as error:
                if error.status == 404:  # the station has closed
                    continue
                raise
            self.log.debug("Read %s", station)
            found[station] = response.json()["temp_c"]
        return found
