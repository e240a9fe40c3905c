"""The hook is in `api`. The other modules are its base class."""
