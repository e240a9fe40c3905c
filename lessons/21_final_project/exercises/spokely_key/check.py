from .._spokely import spokely

NAME = "RepairHook"


def check(t, RepairHook):
    api, conn_id = spokely(t)
    wanted = api.records[0]
    got, error = t.attempt(lambda: RepairHook(conn_id).get_record(wanted["id"]))
    for sent in t.wire:
        message = f"Spokely did not accept your key: `{sent.reply.body.decode()}`"
        t.expect(sent.reply.status != 401, "authenticates", message)
    if error:
        raise error
    t.expect(got == wanted, "gets a record", f"`get_record` returned `{got!r:.100}`, and not the repair.")
