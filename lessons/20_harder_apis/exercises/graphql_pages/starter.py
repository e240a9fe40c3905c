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
        raise NotImplementedError

    def piers(self):
        raise NotImplementedError
