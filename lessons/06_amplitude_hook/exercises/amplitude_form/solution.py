def as_form(fields):
    form = {}
    for field, value in fields.items():
        if isinstance(value, bool):
            form[field] = "true" if value else "false"
        elif isinstance(value, list):
            if any("," in item for item in value):
                raise ValueError(f"No item of {field} can hold a comma: {value}")
            form[field] = ",".join(value)
        elif value is not None:
            form[field] = value
    return form
