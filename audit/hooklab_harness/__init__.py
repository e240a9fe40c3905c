"""Runs someone's HTTP code under control: loopback routing, a server, the clock, logs, secrets, and ways to stop it."""
