"""Hooks for Notion and for Amplitude's Taxonomy API."""
