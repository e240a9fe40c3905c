from hooklab_provider.hooks.base import JsonApiHook
from hooklab_provider.hooks.pagination import Cursor

PIERS = """query ($cursor: String) {
  visits(first: 10, after: $cursor) {
    nodes { pier }
    pageInfo { hasNextPage endCursor }
  }
}"""


class PierHook(JsonApiHook):
    def asked_wait(self, response, body):
        for error in body.get("errors", []):
            if error["extensions"]["code"] == "THROTTLED":
                return error["extensions"]["retry_in"]
        return None

    def piers(self):
        style = Cursor(
            "variables.cursor",
            "data.visits.pageInfo.endCursor",
            has_more="data.visits.pageInfo.hasNextPage",
        )
        options = {"method": "POST", "json": {"query": PIERS}, "safe": True}
        visits = self.paginate("v2/graphql", style, "data.visits.nodes", **options)
        return [visit["pier"] for visit in visits]
