from .._amplitude import call, new_hook

NAME = "CategoryHook"


def check(t, CategoryHook):
    hook, name = new_hook(t, CategoryHook), f"{t.word()} & {t.word()}"
    _, error = call(t, lambda: hook.create_category(name))
    for request in (sent.request for sent in t.wire if sent.request.method == "POST"):
        seen = "a JSON body" if request.json else "no form"
        t.expect(request.form, "sends a form", f"Your request had {seen}. Pass the fields as `data=`.")
    if error:
        raise error
    names = list(t.amplitude.categories.values())
    t.expect(name in names, "creates the category", f"You were asked for `{name}`, and the categories are `{names}`.")
