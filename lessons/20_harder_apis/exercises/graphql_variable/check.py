from hooklab_provider.hooks.base import JsonApiHook

from .._drills import QUAYBOOK, serve

NAME = "boat_request"


def check(t, boat_request):
    api, conn_id = serve(t, QUAYBOOK)

    def response_to(visit_id):
        body = boat_request(visit_id)
        if not isinstance(body, dict):
            t.fail("returns a body", f"`boat_request` returned `{body!r:.100}`. It should return a dict.")
        return JsonApiHook(conn_id).request("POST", "v2/graphql", json=body)

    wanted = t.random.choice(api.records)
    got = response_to(wanted["visit_id"])
    visit = got.get("data", {}).get("visit") or {}
    message = f"For a visit that exists, Quaybook did not send its boat. It sent `{got!r:.250}`."
    t.expect(visit.get("boat") == wanted["boat"], "gets the boat", message)

    for typed in ('12"', "12\\", f'{wanted["visit_id"]}"'):
        got = response_to(typed)
        codes = [error["extensions"]["code"] for error in got.get("errors", [])]
        message = f"The id `{typed}` should reach Quaybook unchanged, and get `NOT_FOUND`. It got `{got!r:.200}`."
        t.expect(codes == ["NOT_FOUND"], "sends any id safely", message)
