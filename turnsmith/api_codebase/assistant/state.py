"""One person's account, and what its plugins hold."""

from typing import Annotated, Any

from turnsmith.api_codebase import corpus as common
from turnsmith.api_codebase.assistant import corpus
from turnsmith.api_codebase.assistant import kinds as k
from turnsmith.api_codebase.assistant.clock import to_time
from turnsmith.kit import Record, Scene, Session, State, new_number

JOBS = ("architect", "accountant", "designer", "lawyer", "engineer", "editor", "photographer", "recruiter", "planner")


class Account(Record):
    username: str
    password: str
    email: str
    phone: str
    deleted: bool = False


class Person(Record):
    address: k.Address
    name: str
    job: str | None = None
    phone: str | None = None

    @property
    def first_name(self) -> str:
        return self.name.split()[0]


class Verification(Record):
    code: k.Code


class Alarm(Record):
    alarm_id: k.AlarmId
    time: k.Time
    label: k.Label | None
    repeat: k.Repeat


class Event(Record):
    event_id: k.EventId
    title: k.Title
    day: k.On
    start: k.Time
    end: k.Time
    location: k.Place | None
    attendees: list[k.Address]


class Email(Record):
    email_id: k.EmailId
    sender: str
    sender_address: str
    subject: str
    body: str
    received_on: k.Dated


class Sent(Record):
    to: str
    subject: k.Subject
    body: k.Body


class Reminder(Record):
    reminder_id: k.ReminderId
    task: k.Task
    day: k.On
    done: bool = False


class Organizer(State):
    account: Account
    signed_in: Annotated[bool, Session]
    home_city: str
    weather_seed: int
    people: list[Person]
    registered: dict[str, str] = {}  # noqa: RUF012
    """The password of each account that was opened here, by its email address."""
    codes: list[Verification] = []  # noqa: RUF012
    alarms: list[Alarm]
    events: list[Event]
    inbox: list[Email]
    sent: list[Sent] = []  # noqa: RUF012
    reminders: list[Reminder]


def recipe(c: Scene) -> Organizer:
    """Two people share a first name; two alarms, events and reminders share their words; senders write twice."""
    rng = c.rng
    twin = c.fake.first_name()
    names = [f"{first} {c.fake.last_name()}" for first in (twin, twin, c.fake.first_name(), c.fake.first_name())]
    found = zip(names, rng.sample(JOBS, 4), strict=True)
    by_address = {k.address(c, name): (name, job) for name, job in found}
    people = [Person(address=a, name=name, job=job, phone=k.phone_number(c)) for a, (name, job) in by_address.items()]
    rng.shuffle(people)
    matters = rng.sample(corpus.MATTERS, 3)
    letters = zip(_ids(c, 4), [people[0], *people[:3]], [*matters, matters[0]], rng.sample(range(9), 4), strict=False)
    inbox = [_email(c, number, who.name, who.address, matter, age) for number, who, matter, age in letters]
    return Organizer(
        today=c.today,
        account=Account(
            username=common.username(rng, c.user.name),
            password=common.password(rng),
            email=k.address(c, c.user.name),
            phone=k.phone_number(c),
        ),
        signed_in=rng.random() < 0.82,
        home_city=rng.choice(list(corpus.CITIES)),
        weather_seed=rng.getrandbits(20),
        people=people,
        alarms=_alarms(c),
        events=_events(c, people),
        inbox=sorted(inbox, key=lambda email: email.email_id),
        reminders=_reminders(c),
    )


def grow(c: Scene, state: Organizer, count: int) -> dict[str, Any]:
    """Months of older mail, from a circle of correspondents that widens with it."""
    firsts, lasts = [c.fake.first_name() for _ in range(8)], [c.fake.last_name() for _ in range(2 + count // 40)]
    taken = {email.email_id for email in state.inbox}
    for _ in range(count):
        name, number = f"{c.rng.choice(firsts)} {c.rng.choice(lasts)}", new_number(taken, c.rng.getrandbits(32))
        taken.add(number)
        address = f"{name.lower().replace(' ', '.')}@example.com"
        state.inbox.append(_email(c, number, name, address, c.rng.choice(corpus.MATTERS), c.rng.randint(3, 120)))
    state.inbox.sort(key=lambda email: email.email_id)
    return {}


def _ids(c: Scene, count: int) -> list[int]:
    return c.rng.sample(range(10_000, 100_000), count)


def _email(c: Scene, number: int, sender: str, address: str, matter: str, age: int) -> Email:
    return Email(
        email_id=number,
        sender=sender,
        sender_address=address,
        subject=c.text(corpus.SUBJECTS, matter=matter),
        body=c.text(corpus.INCOMING, matter=matter),
        received_on=c.day(-age, -age),
    )


def _alarms(c: Scene) -> list[Alarm]:
    label, late = c.text(corpus.LABELS[7]), c.rng.choice((5, 12, 19))
    other = c.text(corpus.LABELS[late])
    rows: list[tuple[int, str, k.Repeat]] = [
        (7, label, "weekdays"),
        (8, label, "weekends") if label in ("breakfast", "dog walk", "coffee") else (8, "wake-up", "weekends"),
        (late, other, "weekdays" if other in corpus.WEEKDAY_LABELS else "daily"),
    ]
    return [
        Alarm(alarm_id=number, time=to_time(60 * hour + 5 * c.rng.randint(1, 11)), label=words, repeat=repeat)
        for number, (hour, words, repeat) in zip(_ids(c, 3), rows, strict=True)
    ]


def _events(c: Scene, people: list[Person]) -> list[Event]:
    """No event starts or ends at noon, a word that an answer could not be checked for."""
    weekdays = [day for ahead in range(1, 12) if (day := c.day(ahead, ahead)).weekday() < 5]
    one, two, three = c.rng.sample(weekdays, 3)
    series = c.text(corpus.MEETINGS)
    rows = [
        (series, one, 9),
        (c.text(corpus.MEETINGS), one, 13),
        (series, two, 14),
        (None, c.rng.choice((two, three)), 16),
    ]
    events = []
    for number, (title, day, hour) in zip(_ids(c, 4), rows, strict=True):
        start = 60 * hour + c.rng.choice((0, 15, 30, 60))
        event = Event(
            event_id=number,
            title=title or c.text(corpus.APPOINTMENTS),
            day=day,
            start=to_time(start),
            end=to_time(start + c.rng.choice((30, 45, 60))),
            location=c.text(corpus.ROOMS if title else corpus.STREETS),
            attendees=[person.address for person in c.rng.sample(people, c.rng.randint(1, 2))] if title else [],
        )
        events.append(event)
    return events


def _reminders(c: Scene) -> list[Reminder]:
    tasks = [c.text(corpus.CHORES) for _ in range(3)]
    days = [c.day(0, 2), c.day(3, 5), c.day(6, 12), c.day(-30, -14)]
    rows = zip(_ids(c, 4), [*tasks, c.rng.choice(tasks)], days, strict=True)
    return [Reminder(reminder_id=n, task=task, day=day, done=day < c.today) for n, task, day in sorted(rows)]
