from hooklab.checking import Right, Wrong

RIGHT = [Right(file="starter", change={"timeout=30": "timeout=30, headers=self.headers"})]
WRONG = [
    Wrong("sends the version", "no `Notion-Version` header", change={"default_headers": "default_header"}),
    Wrong("sends the version", "the version `2022-06-28`", change={"2026-03-11": "2022-06-28"}),
    Wrong("returns the account", "returned `None`", change={"return self._request": "self._request"}),
]
