"""The reminder plugin."""

from turnsmith.api_codebase.assistant import kinds as k
from turnsmith.api_codebase.assistant.state import Organizer, Reminder
from turnsmith.api_codebase.assistant.tools.base import SIGNED_IN, domain, filled, not_past
from turnsmith.kit import Record, Refusal, new_number


class ReminderRow(Record):
    reminder_id: k.ReminderId
    task: str
    day: k.Dated
    done: k.Done


class Reminders(Record):
    reminders: list[ReminderRow]


@domain.tool("write", needs=[SIGNED_IN], creates=True)
def add_reminder(state: Organizer, task: k.Task, day: k.On) -> Reminder:
    """Add a reminder that is due on a day, today or later."""
    not_past(state, day)
    number = new_number({reminder.reminder_id for reminder in state.reminders}, task, day)
    reminder = Reminder(reminder_id=number, task=filled(task, "task"), day=day)
    state.reminders.append(reminder)
    return reminder


@domain.tool("read", needs=[SIGNED_IN])
def list_reminders(state: Organizer) -> Reminders:
    """List the user's reminders, done or not, by the day on which they are due."""
    return Reminders(reminders=[ReminderRow(**vars(one)) for one in sorted(state.reminders, key=lambda one: one.day)])


@domain.tool("write", needs=[SIGNED_IN])
def complete_reminder(state: Organizer, reminder_id: k.ReminderId) -> ReminderRow:
    """Mark an open reminder as done. It stays on the list."""
    reminder = _reminder(state, reminder_id)
    if reminder.done:
        raise Refusal("That reminder is done already.")
    reminder.done = True
    return ReminderRow(**vars(reminder))


@domain.tool("write", needs=[SIGNED_IN])
def delete_reminder(state: Organizer, reminder_id: k.ReminderId) -> ReminderRow:
    """Delete a reminder from the list."""
    reminder = _reminder(state, reminder_id)
    state.reminders.remove(reminder)
    return ReminderRow(**vars(reminder))


def _reminder(state: Organizer, reminder_id: int) -> Reminder:
    for reminder in state.reminders:
        if reminder.reminder_id == reminder_id:
            return reminder
    raise Refusal(f"There is no reminder {reminder_id}.")
