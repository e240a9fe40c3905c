from urllib.parse import unquote

from .._amplitude import call, new_hook

NAME = "CleanupHook"


def check(t, CleanupHook):
    hook = new_hook(t, CleanupHook)
    other = t.amplitude.add("event", t.word())
    wanted = t.amplitude.add("event", f"{other.name}#2 at 50%25?")
    _, error = call(t, lambda: hook.delete_event_type(wanted.name))
    for sent in t.wire:
        arrived = unquote(sent.request.path.partition("/event/")[2])
        t.expect(
            arrived == wanted.name,
            "encodes the name",
            f'The name was `{wanted.name}`, and Amplitude read `{arrived}`. Use `quote(name, safe="")`, once.',
        )
    if error:
        raise error
    is_deleted = wanted not in t.amplitude.items
    t.expect(is_deleted, "deletes the event type", f"`{wanted.name}` is still there. Send a `DELETE`.")
