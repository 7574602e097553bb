"""An airline's service desk: reservations, bags and compensation, under a policy that the tools do not enforce."""

from turnsmith.api_codebase.airline import phrasings, policy
from turnsmith.api_codebase.airline.tools import domain

__all__ = ["domain", "phrasings", "policy"]
