"""Requests about the calendar."""

from datetime import date, timedelta

from turnsmith.api_codebase.assistant import corpus
from turnsmith.api_codebase.assistant import kinds as k
from turnsmith.api_codebase.assistant.clock import to_time
from turnsmith.api_codebase.assistant.phrasings.base import Context, add, fresh
from turnsmith.api_codebase.assistant.state import Event
from turnsmith.api_codebase.assistant.tools import calendar as t
from turnsmith.kit import Fallback, If, Kind, Request

CHANGES = ("create_event", "move_event", "rename_event", "delete_event")


def office_hour(c: Context) -> str:
    return to_time(30 * c.rng.randint(17, 34))


def workday(c: Context) -> date | None:
    day = c.day(1, 13)
    return day if day.weekday() < 5 else busy_day(c)


def busy_day(c: Context) -> date | None:
    return c.rng.choice(c.state.events).day if c.state.events else None


def taken_time(c: Context) -> str | None:
    return next((event.start for event in c.state.events if str(event.day) == str(c.args["day"])), None)


def is_ahead(c: Context) -> bool:
    """A recalled day arrives as its JSON string."""
    return str(c.args["day"]) > str(c.today)


def is_meeting(_: Context, event: Event) -> bool:
    return not event.title.endswith(("appointment", "lesson", "class"))


def new_title(c: Context) -> str:
    return c.text("[final|quarterly|joint|extended|informal|follow-up|annual|optional] {title}", title=c.records["event_id"].title)  # fmt: skip


BOOKED = '[I added|I booked|I scheduled] "{title}" for {day}, [from |]{start} to {end}.'

add(
    Request(
        t.create_event, topics=["schedule"], weight=3,
        draw={"day": workday, "start": office_hour, "location": lambda c: c.text(corpus.ROOMS)},
        keep=lambda c: is_ahead(c) and all(event.title != c.args["title"] for event in c.state.events),
        asks="""
            [schedule|book|set up|create] [an event|a meeting] [called|titled|named] {title} {day} at {start} for {minutes}[|, in {location}]
            [put|pencil] {title} [in|into] my calendar {day}, [starting|beginning] at {start} and [lasting|running] {minutes}
            [block|reserve|set aside] {minutes} [on my calendar |][from|starting at] {start} {day} for {title}
            I'm [hosting|running|leading] a meeting {day} at {start} for {minutes}. [Add it to|Put it on] my calendar as {title}[|, with the location {location}].
            terse: New event {title}, {start} {day}, {minutes}.
        """,
        why="[The team needs to get in a room|Something new has landed on my plate|We've put off a discussion for too long|A client asked for some time].",
        gaps={
            "start": "[schedule|book] an event called {title} {day}, lasting {minutes}",
            "day": "[schedule|book] an event called {title} at {start} for {minutes}, one of these days",
        },
        fallback=Fallback("start", taken_time, "If [that clashes with something|I'm busy then|that slot is taken], [make it|try|go with] {start}[| instead].", says="{start} clashes with another event."),
        says=BOOKED,
        notes={"news": "[I've booked|Just scheduled|I set up] the {title} for {day} at {start}. [Can you make it?|Bring your notes.|Does that work?|Tell me what to cover.]"},
    ),
    Request(
        t.create_event, topics=["outing"], weight=3, when=lambda c: fresh(c, "create_event"),
        draw={
            "title": lambda c: c.text(corpus.OUTINGS), "start": lambda c: to_time(30 * c.rng.randint(18, 30)),
            "minutes": lambda c: c.rng.choice((90, 120, 120, 180)), "location": lambda c: c.text(corpus.PARKS),
        },
        keep=lambda c: is_ahead(c),
        asks="""
            [add|save] {title} to my calendar {day} at {start} for {minutes}[|, at {location}]
            [block off|keep|reserve] {minutes} on my calendar from {start} {day} under the title {title}
            [plan|create|make] a calendar event [called|named] {title} that starts at {start} {day} and [lasts|runs|takes] {minutes}
            [I have plans|I'm meeting people|I'm heading out] at {start} {day}. Put {title} on my calendar for {minutes}[|, with {location} as the place].
        """,
        gaps={"start": "add {title} to my calendar {day}, lasting {minutes}"},
        ifs=[If("get_weather_forecast", "rain_percent", "below", "the chance of rain [here|at home] that day is [under|below|less than] {}", says="The chance of rain is {}%, so I didn't add it.")],
        says=BOOKED,
        notes={"news": "The {title} is [on|happening]: {day} at {start}. [Want to come?|Bring snacks!|Wear good shoes.|Spread the word.]"},
    ),
    Request(
        t.list_events, topics=["schedule", "outing", "leaving"], weight=1.8, shows="events.title", draw={"day": busy_day}, when=lambda c: fresh(c, *CHANGES, "list_events"),
        asks="""
            what I [have on my calendar|have scheduled|have lined up|am booked for] {day}
            What's [on my calendar|on my schedule|on my agenda|in the diary] {day}?
            [run through|show me|read me|list] [everything|the events|whatever is] on my calendar {day}
            chatty: What have I [gotten myself into|signed myself up for] {day}, calendar-wise?
        """,
        again="[And|What about|How about] {day}?",
        each="the {title} at {start}", says="On {day} you have {events}.",
        notes={"news": "[I already have plans|I've got something booked|I'm not completely free] on {day}, so [check with me first|ask before you book anything]"},
    ),
    Request(
        t.list_events, topics=["schedule", "leaving"], weight=1.2, shows="events.title", kinds={"day": k.BARE_DAY}, when=lambda c: fresh(c, *CHANGES, "list_events"),
        draw={"day": lambda c: c.day(0, 5), "until": lambda c: c.args["day"] + timedelta(c.rng.randint(4, 9))},
        asks="""
            what [is on my calendar|I have scheduled|events I have] from {day} through {until}
            my [schedule|agenda|calendar] from {day} [through|up to and including] {until}
            [list|show me|go through] my [events|meetings and appointments] from {day} through {until}
            How does my calendar look from {day} through {until}?
        """,
        each="- {title}: {day} at {start}", says="[Here's what you have|These are on your calendar]: {events}",
    ),
    Request(
        t.search_events, topics=["schedule", "leaving"], answer="events.day", when=lambda c: fresh(c, *CHANGES, "list_events", "get_event", "add_event_attendee"),
        draw={"text": lambda c: c.rng.choice(c.state.events).title}, kinds={"text": Kind("event name")},
        asks="""
            [which|what] dates my calendar [has|shows] for the {text}
            the date of [every|each|any] {text} on my calendar
            On what dates do I have a {text} [coming up|scheduled]?
            [search|check] my calendar for {text} and give me the dates
        """,
        each="{day} at {start}", says="You have the {text} on {events}.",
    ),
    Request(
        t.get_event, topics=["schedule"], weight=1.3, answer="end",
        asks="""
            what time [{event_id}|it] [ends|finishes|wraps up|is due to end]
            [When|What time] does [{event_id}|it] [end|finish|wrap up|let out]?
            the [end|finishing] time [of|for] {event_id}
            expert: What's the hard stop on {event_id}?
        """,
        why="[I'm arranging a ride|I might have to dash off afterwards|The sitter wants to know my timings].",
        again="[And|What about|How about] {event_id}?",
        says="The {title} on {day} [ends at|runs until|finishes at] {end}.",
        notes={"news": "[I'm tied up|I'll be busy] until {end} on {day}. [Catch you after?|Try me after that.|Can it wait till then?]"},
    ),
    Request(
        t.get_event, topics=["schedule"], weight=1.3, answer="location", only={"event_id": lambda c, event: event.location},
        asks="""
            where [{event_id}|it] [is being held|takes place|is supposed to be]
            Where [do I need to be|am I supposed to go|should I show up] for [{event_id}|it]?
            the [location|venue] [of|for] {event_id}
            terse: Location of {event_id}?
        """,
        why="[I went to the wrong building last time|I want to allow for travel time|I never remember where things are].",
        again="[And|What about|How about] {event_id}?",
        says="The location of the {title} on {day} is {location}.",
        notes={"news": "[If you need me|In case you're looking for me] on {day} at {start}, [try|head to] {location}"},
    ),
    Request(
        t.get_event, topics=["schedule"], shows="attendees", when=lambda c: fresh(c, "add_event_attendee"),
        asks="""
            who [is attending|is invited to|is coming to|will be at] [{event_id}|it]
            Who [else is going to|am I meeting at|is on the invite for] {event_id}?
            the [guest list|attendee list|list of attendees] for {event_id}
            [name|list] the people [invited to|attending] {event_id}
        """,
        says="The {title} on {day} has {attendees} [on the invite|down to attend].",
        notes={"news": "[Looks like|FYI,] I'm seeing {attendees} at the {title}. [Anything to pass on?|Anything I should raise?]"},
    ),
    Request(
        t.move_event, topics=["schedule"], weight=3, draw={"start": office_hour, "day": workday}, reverses=["create_event"],
        keep=lambda c: c.args.get("day") != c.records["event_id"].day and c.args["start"] != c.records["event_id"].start,
        asks="""
            [move|reschedule|shift|switch] [{event_id}|it] to {start} {day}
            [move|reschedule|shift] [{event_id}|it] to {start}, [keeping the day|without changing the date|same day]
            [have|make] {event_id} [start|begin] at {start} instead, keeping [its date|the date as it is]
            I need {event_id} [moved|rescheduled] to {start} {day}.
            formal: rearrange {event_id} for {start} {day}
        """,
        why="[Something has come up|I have to be home for a delivery|My train times have changed|I've been asked to cover for a colleague].",
        gaps={"start": "[move|reschedule] {event_id} to [a different|another] time of day"},
        says="The {title} [is now|has moved, and is now] on {day} from {start} to {end}.",
        notes={"news": "[Heads up,|FYI,|Just so you know,] the {title} [has moved to|is now] {day} at {start}\n[Had to move|I've rescheduled] the {title} to {start} on {day}. [Sorry for the shuffle.|Hope that's OK.]"},
    ),
    Request(
        t.rename_event, topics=["schedule"], weight=1.2, draw={"title": new_title}, only={"event_id": is_meeting}, reverses=["create_event"],
        asks="""
            [rename|retitle] [{event_id}|it] [to|as] {title}
            [change|update|set] the [title|name] of {event_id} to {title}
            I'd like {event_id} to [be called|show up as|be listed as] {title}[| instead].
            give [{event_id}|it] the [title|name] {title}
        """,
        why="[People keep mixing up my meetings|I like my calendar to be precise|The scope has shifted a little].",
        gaps={"title": "[rename|retitle] {event_id}\ngive {event_id} the new name I've thought of"},
        says='The event on {day} at {start} is now [called|titled] "{title}".',
        notes={"news": "The {start} on {day} [is now called|now shows as] {title}. [Same time as before.|Nothing else has changed.]"},
    ),
    Request(
        t.add_event_attendee, topics=["schedule"], weight=2.5,
        only={"event_id": is_meeting, "address": lambda c, person: person.address not in c.records["event_id"].attendees},
        asks="""
            [invite|add] {address} to [{event_id}|it]
            [put|include] {address} on the [guest list|invite|attendee list] for {event_id}
            send {address} a calendar [invite|invitation] [for|to] [{event_id}|it]
            I [want|need|would like] {address} at {event_id}, so [add them|send an invite].
            expert: loop {address} in on {event_id} as an attendee
        """,
        why="[The more the merrier|I left someone off by mistake|We could use another pair of hands].",
        again="[Invite|Add] {address} [too|as well].",
        gaps={"address": "[invite|add] [one more person|someone else] to {event_id}"},
        says="{invited} is [invited to|now on the invite for] the {title} on {day}.",
        notes={"news": "[I've invited|I added|Just invited] {invited} to the {title}[, in case you wondered| on {day}]"},
    ),
    Request(
        t.delete_event, topics=["schedule"], weight=1.8, reverses=[*CHANGES[:3], "add_event_attendee"], dismisses=True,
        asks="""
            [cancel|delete|call off|scrap] {event_id}
            [delete|cancel] [{event_id}|it] [altogether|entirely]
            I [can't make|have to drop|won't be going to] {event_id}[| after all]. [Delete it|Take it off my calendar].
            formal: have {event_id} removed
        """,
        why="[I'm overcommitted|I have to be out of town|A family matter has come up|I need some breathing room].",
        again="[Same for|Do the same with|And cancel] {event_id}.",
        gaps={"event_id": "[cancel|delete] one of my calendar events\nThere's an event I need taken off my calendar."},
        says="The {title} on {day} is [cancelled|off your calendar].",
        notes={"news": "[I've cancelled|Had to call off|I dropped] the {title} on {day}. [I'm free then if you need me.|Will rebook later.|Long story.]"},
    ),
)  # fmt: skip
