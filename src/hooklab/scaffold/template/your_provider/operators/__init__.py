"""Operators, which call the hook from a task."""
