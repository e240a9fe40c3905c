"""The Amplitude Taxonomy practice API. docs/practice-apis.md says which behaviours are verified."""

from hooklab.practice.amplitude.endpoints import Amplitude

__all__ = ["Amplitude"]
