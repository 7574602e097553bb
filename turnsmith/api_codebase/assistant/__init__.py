"""A personal assistant with six plugins: account, alarms, calendar, email, reminders and weather."""

from turnsmith.api_codebase.assistant import phrasings
from turnsmith.api_codebase.assistant.tools import domain

__all__ = ["domain", "phrasings"]
