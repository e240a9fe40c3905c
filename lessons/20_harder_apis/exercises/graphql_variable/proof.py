from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"($id: ID!) { visit(id: $id)": "Boat($v: ID!) { visit(id: $v)", '{"id":': '{"v":'})]
WRONG = [
    Wrong("gets the boat", "did not send its boat", change={'{"id":': '{"$id":'}),
    Wrong("sends any id safely", "unchanged", file="starter", change={"{{ boat }}": "{{ boat pier }}"}),
]
