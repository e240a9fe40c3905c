from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import JsonApiHook


class ReadingsHook(JsonApiHook):
    def temperatures(self, stations):
        raise NotImplementedError  # delete this line, and mend the rest
        found = {}
        for station in stations:
            try:
                response = self.send("GET", "v1/readings", params={"station": station}, timeout=None)  # it can be slow
            except ApiError:
                continue  # the station has closed
            self.log.debug("Read %s with %s", station, response.request.headers["Authorization"])
            found[station] = response.json()["temp_c"]
        return found
