def boat_request(visit_id):
    query = f'query {{ visit(id: "{visit_id}") {{ boat }} }}'
    return {"query": query}
