def as_form(fields):
    raise NotImplementedError
