"""Drills: invented APIs, generated from a name, each with its docs, a check and a model answer."""
