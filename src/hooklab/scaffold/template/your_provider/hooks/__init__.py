"""The hook is in `api`, and `exports` is an example. The other modules are the base class."""
