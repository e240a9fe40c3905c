from hooklab_harness.messages import json_reply

from .._amplitude import always, call, new_hook

NAME = "NightlyHook"


def check(t, NightlyHook):
    hook, name = new_hook(t, NightlyHook), t.word()
    _, error = call(t, lambda: hook.create_category(name))
    if error and not t.wire:
        raise error
    t.expect(
        not error and name in t.amplitude.categories.values(),
        "still creates a category",
        f"With no failure planned, `create_category` {'raised an exception' if error else 'created nothing'}. "
        "Raise only when the status code or `success` reports a failure.",
    )
    always(t, json_reply({"success": False}))
    _, error = call(t, lambda: hook.create_category(t.word()))
    t.expect(
        error,
        "raises when success is false",
        'The response was `200` with `{"success": false}`, and nothing was raised. Test `success` in the parsed body.',
    )
