"""The connection form for Airflow 3.1, which asks the hook for it. Later versions read CONNECTION_TYPE themselves."""

from your_provider import CONNECTION_TYPE, Json


def behaviour() -> Json:
    """How to show the fields that every connection has."""
    return {name.replace("-", "_"): value for name, value in CONNECTION_TYPE["ui-field-behaviour"].items()}


def widgets() -> Json:
    """A WTForms field for each of your own. Airflow 3.1 has none for a number with a fraction."""
    import wtforms  # Airflow calls this only where it has WTForms, or a stand-in

    numbers = dict.fromkeys(("integer", "number"), wtforms.IntegerField)
    kinds = {"boolean": wtforms.BooleanField, **numbers}
    fields = {}
    for name, field in CONNECTION_TYPE["conn-fields"].items():
        schema = field["schema"]
        kind = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
        widget = wtforms.PasswordField if schema.get("format") == "password" else kinds.get(kind, wtforms.StringField)
        fields[name] = widget(field["label"], default=schema.get("default"))
    return fields
