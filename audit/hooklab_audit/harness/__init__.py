"""What the audit and the hooklab course both stand on: routing, faults, the clock, and the means to stop code."""
