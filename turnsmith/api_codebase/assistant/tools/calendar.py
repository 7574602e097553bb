"""The calendar plugin."""

from collections.abc import Iterable
from datetime import date

from turnsmith.api_codebase.assistant import kinds as k
from turnsmith.api_codebase.assistant.clock import to_minutes, to_time
from turnsmith.api_codebase.assistant.state import Event, Organizer
from turnsmith.api_codebase.assistant.tools.base import SIGNED_IN, domain, filled, not_past, person
from turnsmith.kit import Record, Refusal, new_number


class EventRow(Record):
    event_id: k.EventId
    title: str
    day: k.On
    start: k.Time


class Events(Record):
    events: list[EventRow]


class Booking(EventRow):
    end: k.Time


class EventDetails(Booking):
    location: str | None
    attendees: list[str]


class Invitation(EventRow):
    invited: str


@domain.tool("write", needs=[SIGNED_IN], creates=True)
def create_event(
    state: Organizer, title: k.Title, day: k.On, start: k.Time, minutes: k.Length, location: k.Place | None = None
) -> Booking:
    """Put an event on the calendar. It cannot be on a past day, overlap another event or reach midnight."""
    start, end = _slot(state, day, start, minutes)
    event = Event(
        event_id=new_number({event.event_id for event in state.events}, day, start),
        title=filled(title, "title"),
        day=day,
        start=start,
        end=end,
        location=(location or "").strip() or None,
        attendees=[],
    )
    state.events.append(event)
    return _booking(event)


@domain.tool("read", needs=[SIGNED_IN], substitutes=["search_events"])
def list_events(state: Organizer, day: k.On, until: k.Until | None = None) -> Events:
    """List the calendar events on one day or in a range of days, in brief and in order.

    Args:
        day: The day, or the first day of the range.
        until: The last day of the range, included.
    """
    if until and until < day:
        raise Refusal("The range ends before it begins.")
    return _rows(event for event in state.events if day <= event.day <= (until or day))


@domain.tool("read", needs=[SIGNED_IN], substitutes=["list_events"])
def search_events(state: Organizer, text: str) -> Events:
    """Find the calendar events whose titles contain some text, in brief and in order.

    Args:
        text: A title, or part of one.
    """
    text = filled(text, "text").casefold()
    return _rows(event for event in state.events if text in event.title.casefold())


@domain.tool("read", needs=[SIGNED_IN])
def get_event(state: Organizer, event_id: k.EventId) -> EventDetails:
    """Get a calendar event's day, start and end, location and the names of its attendees."""
    event = _event(state, event_id)
    names = [person(state, address).name for address in event.attendees]
    return EventDetails(**vars(_booking(event)), location=event.location, attendees=names)


@domain.tool("write", needs=[SIGNED_IN], substitutes=["delete_event", "create_event"])
def move_event(state: Organizer, event_id: k.EventId, start: k.Time, day: k.Dated | None = None) -> Booking:
    """Move a calendar event, keeping its length. It cannot go to a past day, overlap another event or reach midnight.

    Args:
        day: The new day. Leave it out to keep the event's day.
    """
    event = _event(state, event_id)
    length = to_minutes(event.end) - to_minutes(event.start)
    event.start, event.end = _slot(state, day or event.day, start, length, event)
    event.day = day or event.day
    return _booking(event)


@domain.tool("write", needs=[SIGNED_IN], substitutes=["delete_event", "create_event"])
def rename_event(state: Organizer, event_id: k.EventId, title: k.Title) -> Booking:
    """Change the title of a calendar event."""
    event = _event(state, event_id)
    event.title = filled(title, "title")
    return _booking(event)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def add_event_attendee(state: Organizer, event_id: k.EventId, address: k.Address) -> Invitation:
    """Invite someone from the user directory to a calendar event that they are not yet attending."""
    event, guest = _event(state, event_id), person(state, address)
    if guest.address in event.attendees:
        raise Refusal(f"{guest.name} is attending already.")
    event.attendees.append(guest.address)
    return Invitation(event_id=event_id, title=event.title, day=event.day, start=event.start, invited=guest.name)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def delete_event(state: Organizer, event_id: k.EventId) -> Booking:
    """Delete a calendar event, which cancels it for its attendees too."""
    event = _event(state, event_id)
    state.events.remove(event)
    return _booking(event)


def _event(state: Organizer, event_id: int) -> Event:
    for event in state.events:
        if event.event_id == event_id:
            return event
    raise Refusal(f"There is no event {event_id}.")


def _slot(state: Organizer, day: date, start: str, minutes: int, own: Event | None = None) -> tuple[str, str]:
    """The start and end of a free stretch of a day."""
    not_past(state, day)
    begins = to_minutes(start)
    if not 0 < minutes < 24 * 60 - begins:
        raise Refusal("An event lasts at least a minute and ends before midnight.")
    start, end = to_time(begins), to_time(begins + minutes)
    for other in state.events:
        if other is not own and other.day == day and other.start < end and start < other.end:
            raise Refusal(f"That clashes with {other.title!r}, from {other.start} to {other.end}.")
    return start, end


def _booking(event: Event) -> Booking:
    return Booking.model_validate(event, from_attributes=True)


def _rows(events: Iterable[Event]) -> Events:
    in_order = sorted(events, key=lambda event: (event.day, event.start))
    return Events(events=[EventRow.model_validate(event, from_attributes=True) for event in in_order])
