"""Triggers for the deferred sensors."""
