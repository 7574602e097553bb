"""An airline's network, two of its members and their reservations."""

from datetime import date
from typing import Annotated

from turnsmith.api_codebase.airline import kinds as k
from turnsmith.api_codebase.airline.corpus import AIRPORTS
from turnsmith.kit import Record, Refusal, Scene, Session, State

BAG_FEE = 40
FREE_BY_TIER = {"regular": 0, "silver": 1, "gold": 2}
FREE_BY_CABIN = {"basic_economy": 0, "economy": 1, "business": 2}


class Airport(Record):
    airport_code: k.AirportCode
    city: str


class Flight(Record):
    flight_number: k.FlightNumber
    origin: str
    destination: str
    departs: str
    economy_fare: k.Dollars

    def fare(self, cabin: k.Cabin) -> int:
        return self.economy_fare + {"basic_economy": -45, "economy": 0, "business": 320}[cabin]


class Card(Record):
    card_id: k.CardId
    brand: str
    last_four: str


class Member(Record):
    member_number: k.MemberNumber
    name: str
    birth_date: k.BirthDate
    tier: k.Tier
    cards: list[Card]


class Booking(Record):
    reservation_code: k.ReservationCode
    member_number: k.MemberNumber
    passenger: k.PassengerName
    flight_number: str
    origin: str
    destination: str
    date: k.TravelDate
    cabin: k.Cabin
    status: k.Status = "upcoming"
    booked_on: k.BookedOn
    fare: k.Dollars
    paid_with: k.UsedCard
    insured: bool = False
    bags: k.Bags = 0
    paid_bags: k.PaidBags = 0


class Reservation(Booking):
    flight_status: k.FlightStatus = "on_time"
    delay_minutes: int = 0


class Refund(Record):
    reservation_code: k.ReservationCode
    reason: k.Reason
    refund: k.Dollars
    refund_to: k.UsedCard


class Certificate(Record):
    reservation_code: k.ReservationCode
    amount: k.Dollars


class Airline(State):
    caller: Annotated[int | None, Session] = None
    handed_to: k.Desk | None = None
    airports: list[Airport]
    flights: list[Flight]
    members: list[Member]
    reservations: list[Reservation]
    refunds: list[Refund] = []  # noqa: RUF012
    certificates: list[Certificate] = []  # noqa: RUF012

    @property
    def customer(self) -> Member:
        """The member whom the user plays, identified or not."""
        return self.members[0]

    def reservation(self, code: str) -> Reservation:
        for reservation in self.reservations:
            if reservation.reservation_code == code.strip().upper():
                return reservation
        raise Refusal(f"There is no reservation {code!r}.")

    def flight(self, number: str) -> Flight:
        for flight in self.flights:
            if flight.flight_number == number.replace(" ", "").upper():
                return flight
        raise Refusal(f"There is no flight {number!r}.")

    def route(self, reservation: Reservation) -> list[Flight]:
        """The day's flights between a reservation's airports, earliest first."""
        own = self.flight(reservation.flight_number)
        return self.timetable(own.origin, own.destination)

    def timetable(self, origin: str, destination: str) -> list[Flight]:
        flights = (f for f in self.flights if (f.origin, f.destination) == (origin, destination))
        return sorted(flights, key=lambda flight: flight.departs)


def bags_to_pay(tier: k.Tier, cabin: k.Cabin, bags: int) -> int:
    return max(0, bags - FREE_BY_TIER[tier] - FREE_BY_CABIN[cabin])


def recipe(c: Scene) -> Airline:
    """Three trips ahead and two behind, on both sides of each rule, and one trip of another member's."""
    rng = c.rng
    airports = [Airport(airport_code=code, city=city) for code, city in rng.sample(AIRPORTS, 5)]
    home, numbers = airports[0], iter(rng.sample(range(100, 990), 12))
    routes = [
        [
            Flight(
                flight_number=f"VQ{next(numbers)}",
                origin=home.airport_code,
                destination=away.airport_code,
                departs=f"{hour + rng.randrange(4):02}:{5 * rng.randrange(12):02}",
                economy_fare=fare,
            )
            for hour, fare in zip(hours, rng.sample(range(129, 420, 5), 3), strict=False)
        ]
        for away, hours in zip(airports[1:], [(6, 12, 18), (6, 12, 18), (7, 17), (7, 17)], strict=True)
    ]
    digits = iter(rng.sample(range(1000, 10_000), 3))
    user = _member(
        c, c.user.name, c.user.age, [(b, next(digits)) for b in rng.sample(("Visa", "Mastercard", "Amex"), 2)]
    )
    other = _member(c, f"{c.fake.first_name()} {c.fake.last_name()}", rng.randint(22, 70), [("Visa", next(digits))])
    codes, ahead = iter(rng.sample(range(10_000, 100_000), 6)), iter(rng.sample(range(6, 60, 4), 4))
    spelling = _misspelt(c, user.name) if rng.random() < 0.5 else user.name

    def reserve(member: Member, route: int, days: int) -> Reservation:
        flight = rng.choice(routes[route])
        cabin: k.Cabin = rng.choice(("basic_economy", "basic_economy", "economy", "economy", "economy", "business"))
        bags = rng.choice((0, 1, 1, 2, 2))
        return Reservation(
            reservation_code=f"R{next(codes)}",
            member_number=member.member_number,
            passenger=spelling if member is user else member.name,
            flight_number=flight.flight_number,
            origin=home.city,
            destination=airports[route + 1].city,
            date=c.day(days, days),
            cabin=cabin,
            status="upcoming" if days > 0 else "flown",
            booked_on=c.day(-1, -1) if days > 0 and rng.random() < 0.3 else c.day(min(days, 0) - 40, min(days, 0) - 7),
            fare=flight.fare(cabin),
            paid_with=rng.choice(member.cards).card_id,
            insured=rng.random() < 0.45,
            bags=bags,
            paid_bags=bags_to_pay(member.tier, cabin, bags),
        )

    upcoming = [reserve(user, route, next(ahead)) for route in range(3)]
    flown = [reserve(user, rng.randrange(3), rng.randint(-30, -14)), reserve(user, 3, rng.randint(-12, -2))]
    if rng.random() < 0.3:
        rng.choice(upcoming).flight_status = "cancelled"
    for trip in flown:
        trip.flight_status = "delayed"
        trip.delay_minutes = 5 * (rng.randint(30, 64) if rng.random() < 0.6 else rng.randint(7, 18))
    reservations = [*upcoming, *flown, reserve(other, rng.randrange(4), next(ahead))]
    return Airline(
        today=c.today,
        airports=sorted(airports, key=lambda airport: airport.city),
        flights=[flight for route in routes for flight in route],
        members=[user, other],
        reservations=sorted(reservations, key=lambda reservation: reservation.reservation_code),
    )


def _member(c: Scene, name: str, age: int, cards: list[tuple[str, int]]) -> Member:
    return Member(
        member_number=c.rng.randrange(10**7, 10**8),
        name=name,
        birth_date=date(c.today.year - age - 1, c.rng.randint(1, 12), c.rng.randint(1, 28)),
        tier=c.rng.choice(("regular", "silver", "gold")),
        cards=[Card(card_id=f"{brand.lower()}-{n}", brand=brand, last_four=str(n)) for brand, n in cards],
    )


def _misspelt(c: Scene, name: str) -> str:
    """The name with one letter typed twice."""
    at = c.rng.choice([i for i, letter in enumerate(name) if letter.islower()] or [0])
    return name[: at + 1] + name[at:]
