"""Sensors that wait on Notion."""
