"""The object that a notebook holds, in a lesson or with none."""
