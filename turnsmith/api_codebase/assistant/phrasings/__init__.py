"""What people ask of a personal assistant and what it says back, one module to a plugin."""

from turnsmith.api_codebase.assistant.phrasings import account, alarms, calendar, email, reminders, weather

__all__ = ["account", "alarms", "calendar", "email", "reminders", "weather"]
