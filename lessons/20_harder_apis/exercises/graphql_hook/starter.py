from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import Complaint, JsonApiHook

READ = "query ($id: ID!) { visit(id: $id) { visit_id boat } }"
WRITE = "mutation ($new: VisitInput!) { createVisit(input: $new) { visit_id boat } }"


class VisitHook(JsonApiHook):
    def complaint(self, response, body):  # as in the lesson
        if "errors" not in body:
            return None
        error = body["errors"][0]
        return Complaint(error["message"], error["extensions"]["code"])

    def graphql(self, query, variables, safe=False):  # as in the lesson
        body = {"query": query, "variables": variables}
        return self.request("POST", "v2/graphql", json=body, safe=safe)["data"]

    def get_visit(self, visit_id):
        raise NotImplementedError

    def create_visit(self, fields):
        raise NotImplementedError
