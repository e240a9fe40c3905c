"""Carries a kernel's requests to the practice APIs, plays the cassette, and keeps the wire log."""
