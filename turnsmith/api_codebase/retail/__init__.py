"""An online shop's customer service: orders, returns and exchanges, under a policy that the tools do not enforce."""

from turnsmith.api_codebase.retail import phrasings, policy
from turnsmith.api_codebase.retail.tools import domain

__all__ = ["domain", "phrasings", "policy"]
