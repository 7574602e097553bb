"""What the values in a personal assistant mean, and how people speak of them."""

from datetime import date
from typing import Annotated, Any, Literal

from turnsmith.api_codebase import corpus as common
from turnsmith.api_codebase.assistant import clock, corpus
from turnsmith.kit import Choice, Day, Draw, Entity, Find, Kind, Scene, Text, bare_day


def phone_number(c: Scene) -> str:
    """A number from the range that is reserved for fiction."""
    return f"{c.rng.choice(corpus.AREA_CODES)}-555-01{c.rng.randrange(100):02}"


def address(c: Scene, name: str) -> str:
    return f"{common.username(c.rng, name)}@{c.rng.choice(corpus.MAIL_HOSTS)}"


def _labels_repeat(c: Draw[Any]) -> bool:
    return len({alarm.label for alarm in c.state.alarms}) < len(c.state.alarms)


def _say_length(minutes: int, _today: date) -> list[str]:
    idioms = {30: ["half an hour"], 60: ["an hour", "one hour"], 90: ["an hour and a half"], 120: ["two hours", "2 hours"], 180: ["three hours", "3 hours"]}  # fmt: skip
    return idioms.get(minutes, []) + ([] if minutes % 60 == 0 else [f"{minutes} minutes"]) or [f"{minutes} minutes"]


PERSON = Entity(
    "person",
    "The email address of a user in the directory.",
    key="address",
    records=lambda state: state.people,
    known=0.08,
    aliases=["name"],
    recalled="that person",
    earlier="",
    found=[
        Find("look_up_user", "{name}"),
        Find("look_up_user", "{first_name}", args={"name": "first_name"}),
        Find("look_up_user", "[{first_name} the {job}|{first_name} (the {job})]", args={"name": "first_name"}),
    ],
    question="Who [do you have in mind|should that be]?",
    called=["who", "recipient", "person", "address", "name", "attendee", "guest"],
)
ALARM = Entity(
    "alarm",
    "The number of an alarm.",
    key="alarm_id",
    records=lambda state: state.alarms,
    known=0.02,
    say="alarm [#|number ]{}",
    found=[
        Find("list_alarms", "[my|the] {time} alarm"),
        Find("list_alarms", "[my|the] {label} alarm"),
        Find("list_alarms", "the {label} alarm that [rings|goes off] {repeat}", when=_labels_repeat),
        Find("list_alarms", "my earliest alarm", lowest="time"),
        Find("list_alarms", "my last alarm of the day", highest="time"),
        Find("list_alarms", "the {label} one", listed=True),
        Find("list_alarms", "the {time} one", listed=True),
    ],
    question="Which alarm do you mean?",
    called=["alarm", "which"],
)
EVENT = Entity(
    "event",
    "The number of a calendar event.",
    key="event_id",
    records=lambda state: state.events,
    known=0.02,
    say="calendar event [#|number |]{}",
    found=[
        Find("search_events", "[the|my] {title}", args={"text": "title"}),
        Find("search_events", "[the|my] {title} [that's|I have|happening] {day}", args={"text": "title"}),
        Find("search_events", "[the|my] next {title}", args={"text": "title"}, lowest="day"),
        Find("list_events", "the {start} event I have {day}"),
        Find("list_events", "the [first|earliest] [event|thing] on my calendar {day}", lowest="start"),
        Find("list_events", "the [last|final] [event|thing] on my calendar {day}", highest="start"),
        Find("list_events", "the {title}", listed=True),
        Find("list_events", "the {start} one", listed=True),
    ],
    question="Which event do you mean?",
    called=["event", "which", "meeting", "appointment"],
)
EMAIL = Entity(
    "email",
    "The number of an email in the inbox.",
    key="email_id",
    records=lambda state: state.inbox,
    known=0.02,
    say="email [#|number ]{}",
    found=[
        Find("list_emails", "the email from {sender}"),
        Find("list_emails", "the email [that came from {sender}|{sender} sent me|I got from {sender}] {received_on}"),
        Find("list_emails", "[the [latest|newest|most recent] email from {sender}|{sender}'s [latest|most recent] email]", highest="received_on"),
        Find("list_emails", 'the email [titled|with the subject|headed] "{subject}"'),
        Find("list_emails", "{sender}'s \"{subject}\" email"),
        Find("list_emails", "my [newest|most recent] email", highest="received_on"),
        Find("list_emails", "the one from {sender}", listed=True),
        Find("search_emails", "the one from {sender}", listed=True),
        Find("search_emails", "the [newest|most recent] of those", highest="received_on", listed=True),
    ],
    question="Which email do you mean?",
    called=["email", "which", "message"],
)  # fmt: skip
REMINDER = Entity(
    "reminder",
    "The number of a reminder.",
    key="reminder_id",
    records=lambda state: state.reminders,
    known=0.02,
    say="reminder [#|number ]{}",
    found=[
        Find("list_reminders", "[my|the] reminder to {task}"),
        Find("list_reminders", 'the "{task}" reminder'),
        Find("list_reminders", 'the [open|unfinished] "{task}" reminder', where={"done": False}),
        Find("list_reminders", "the reminder [that's due|due] {day}"),
        Find("list_reminders", "the [open|unfinished] reminder that's due [first|soonest]", where={"done": False}, lowest="day"),
        Find("list_reminders", 'the "{task}" one', listed=True),
    ],
    question="Which reminder do you mean?",
    called=["reminder", "which", "task"],
)  # fmt: skip
# As an entity, a code cannot be quoted in the turn that has it sent.
CODE = Entity("verification code", "The six-digit code that the user received.", key="code", records=lambda state: state.codes, known=1, earlier="")  # fmt: skip

TIME = Kind(
    "time of day",
    "A 24-hour time, as HH:MM.",
    show=clock.show,
    say=clock.say,
    question="[What time|At what time] [should it be|would you like]?",
    called=["time", "when", "hour", "how early", "how late", "start"],
)
DAY = Day(
    "day",
    "A date.",
    draw=lambda c: c.day(1, 13),
    recalled="[that day|that same day|on that day]",
    question="[Which|What] day [should it be|is it for]?",
    called=["day", "date", "when"],
)
BARE_DAY = Day("date in a range", "A date.", say=bare_day)
LENGTH = Kind(
    "length",
    "A length in minutes.",
    draw=lambda c: c.rng.choice((30, 30, 45, 60, 60, 90, 120)),
    say=_say_length,
    question="How long [will it last|should I make it]?",
    called=["how long", "length", "duration", "minutes", "end", "until", "finish"],
)
REPEAT = Choice(
    "repetition",
    "On which days it rings. `once` is the next time that the clock shows its time.",
    options={
        "once": "[just once|only once]",
        "daily": "[every day|daily|seven days a week]",
        "weekdays": "[on weekdays|every weekday|Monday to Friday]",
        "weekends": "[on weekends|on Saturdays and Sundays]",
    },
)
TITLE = Text(
    "event title",
    "The title of the event.",
    draw=lambda c: c.text(corpus.MEETINGS),
    question="What should [it be called|the title be]?",
    called=["title", "name", "call", "what"],
)
TASK = Text(
    "task",
    "What is to be done, in the user's words.",
    draw=lambda c: c.text(corpus.CHORES),
    question="What should I remind you to do?",
    called=["what", "task", "text", "say", "about"],
)
SUBJECT = Text(
    "subject",
    "The subject line.",
    draw=lambda c: c.text(corpus.SUBJECTS, matter=c.rng.choice(corpus.MATTERS)),
    question="What should the subject line be?",
    called=["subject", "title"],
)
BODY = Text(
    "email text",
    "The whole text, exactly as dictated, with no greeting or signature added.",
    question="What [should it say|would you like to say]?",
    called=["say", "text", "body", "word", "content", "message", "write", "tell"],
)
PHONE = Kind(
    "phone number",
    "A ten-digit US phone number.",
    draw=phone_number,
    say=lambda number, _: [number, number, f"({number[:3]}) {number[4:]}"],
    question="What's the new number?",
    called=["number", "phone"],
)
MAILBOX = Kind(
    "email address",
    "An email address.",
    draw=lambda c: address(c, c.user.name),
    question="Which email address should I use?",
    called=["address", "email"],
)
NEW_PASSWORD = Kind(
    "new password",
    "A password of at least 8 characters.",
    draw=lambda c: common.password(c.rng),
    say='"{}"',
    question="What should the new password be?",
    called=["password"],
)
CITY = Kind(
    "city",
    "The name of a US city. Leave it out for the user's home city.",
    draw=lambda c: c.rng.choice([city for city in corpus.CITIES if city != c.state.home_city]),
    recalled="[that city|the same city]",
)

Address = Annotated[str, PERSON]
AlarmId = Annotated[int, ALARM]
EventId = Annotated[int, EVENT]
EmailId = Annotated[int, EMAIL]
ReminderId = Annotated[int, REMINDER]
Code = Annotated[str, CODE]
Time = Annotated[str, TIME]
On = Annotated[date, DAY]
Until = Annotated[date, BARE_DAY]
Dated = Annotated[date, Day("date")]
Length = Annotated[int, LENGTH]
Repeat = Annotated[Literal["once", "daily", "weekdays", "weekends"], REPEAT]
Label = Annotated[str, Text("alarm label", "A label. Leave it out unless the user gives one.")]
Title = Annotated[str, TITLE]
Place = Annotated[str, Text("location", "Where it is held. Leave it out unless the user gives a place.")]
Task = Annotated[str, TASK]
Subject = Annotated[str, SUBJECT]
Body = Annotated[str, BODY]
Phone = Annotated[str, PHONE]
Mailbox = Annotated[str, MAILBOX]
Username = Annotated[str, Kind("username", draw=lambda c: c.state.account.username)]
Password = Annotated[
    str, Kind("password", "The current password.", draw=lambda c: c.state.account.password, say='"{}"')
]
NewPassword = Annotated[str, NEW_PASSWORD]
City = Annotated[str, CITY]
Degrees = Annotated[int, Kind("temperature", say="{}[°F| degrees]")]
Chance = Annotated[int, Kind("chance of rain", say="{}[%| percent]")]
Done = Annotated[bool, Choice("completion", options={True: "done", False: "open"})]
