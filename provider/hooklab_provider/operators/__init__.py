"""Thin operators: each renders its arguments and makes one hook call."""
