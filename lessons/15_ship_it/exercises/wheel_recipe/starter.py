def recipe(name, package):
    raise NotImplementedError
