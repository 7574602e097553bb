"""A mobile carrier's support desk, where the agent works on the account and the customer on the phone."""

from turnsmith.api_codebase.telecom import faults, phone, policy
from turnsmith.api_codebase.telecom.carrier import domain

__all__ = ["domain", "faults", "phone", "policy"]
