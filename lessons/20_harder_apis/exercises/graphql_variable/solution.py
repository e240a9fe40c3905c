def boat_request(visit_id):
    query = "query ($id: ID!) { visit(id: $id) { boat } }"
    return {"query": query, "variables": {"id": visit_id}}
