from hooklab.checking import brief

NAME = "AccountHook"


def check(t, AccountHook):
    got, error = t.attempt(lambda: AccountHook("notion").whoami())
    for sent in t.wire:
        version = sent.request.headers.get("notion-version")
        seen = f"the version `{version}`" if version else "no `Notion-Version` header"
        t.expect(version == "2026-03-11", "sends the version", f"Your request had {seen}. Send `2026-03-11`.")
    if error:
        raise error
    is_account = t.wire and t.wire[-1].reply.status == 200 and got == t.wire[-1].reply.json
    t.expect(is_account, "returns the account", f"`whoami()` returned `{brief(got)}`, not the JSON of `v1/users/me`.")
