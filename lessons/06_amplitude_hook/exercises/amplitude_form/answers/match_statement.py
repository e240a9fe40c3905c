import json


def spell(value):
    match value:
        case bool():
            return json.dumps(value)
        case [*items] if "," in "".join(items):
            raise ValueError(items)
        case [*items]:
            return ",".join(items)
    return value


def as_form(fields):
    return {k: spell(v) for k, v in sorted(fields.items()) if v is not None}
