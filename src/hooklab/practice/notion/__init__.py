"""The Notion practice API."""

from hooklab.practice.notion.endpoints import Notion

__all__ = ["Notion"]
