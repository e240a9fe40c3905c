"""The billing practice API: an invented service that keeps to the standards, so that real clients work."""

from hooklab.practice.billing.endpoints import Billing

__all__ = ["Billing"]
