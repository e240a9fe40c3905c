from hooklab.checking.trial import brief
from hooklab.sandbox.internals import masking

NAME = "custom_fields"


def check(t, custom_fields):
    fields = custom_fields()
    is_one = isinstance(fields, dict) and [type(field) for field in fields.values()] == [dict]
    t.expect(is_one, "returns one field", f"You returned `{brief(fields)}`. Return a dict with one field in it.")
    [(name, field)] = fields.items()
    label = field.get("label")
    t.expect(
        label == "Signing key", "keeps the label", f"The label is `{brief(label)}`, and should stay `Signing key`."
    )
    has_dots = field.get("schema", {}).get("format") == "password"
    t.expect(has_dots, "shows dots in the form", 'The field\'s `schema` should still have `"format": "password"`.')
    message = f"The REST API would return `{name}` in plain text. That name needs a word such as `secret`."
    t.expect(masking.hides_key(name), "hides the value from the REST API", message)
