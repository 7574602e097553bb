"""The assistant's tools, one module to a plugin."""

from turnsmith.api_codebase.assistant.tools import account, alarms, calendar, email, reminders, weather
from turnsmith.api_codebase.assistant.tools.base import domain

__all__ = ["account", "alarms", "calendar", "domain", "email", "reminders", "weather"]
