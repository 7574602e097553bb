"""A traveler's account, and the flights on sale for their next trip."""

from datetime import date, timedelta
from typing import Annotated, Any

from turnsmith.api_codebase import corpus
from turnsmith.api_codebase.travel import kinds as k
from turnsmith.api_codebase.travel.corpus import ABROAD, HOMES, REGIONS
from turnsmith.kit import Record, Scene, Session, State, new_code

MARKUP: dict[k.Cabin, float] = {"economy": 1, "premium economy": 1.6, "business": 2.8}
ROWS: dict[k.Cabin, range] = {"economy": range(20, 46), "premium economy": range(10, 16), "business": range(1, 7)}


class Traveler(Record):
    name: str
    born: date
    passport: str
    verified: bool


class Airport(Record):
    code: k.Code
    name: str
    city: str
    miles: dict[str, int]
    """How far it is from each place that it serves."""


class Flight(Record):
    flight_id: k.FlightId
    airline: str
    origin: k.Code
    destination: k.Code
    day: k.When
    departs: str
    fare: k.Fare
    bag_fee: k.BagFee


class Card(Record):
    card_id: k.CardId
    brand: str
    last4: str
    label: str | None = None
    expires: str
    available: k.Funds


class Booking(Record):
    booking_id: k.BookingId
    origin: str
    destination: str
    leg: k.Leg
    day: k.When
    departs: str
    cabin: k.Cabin
    seat: str
    economy_fare: float
    card_id: k.CardId
    status: k.Status
    plan: k.Plan | None = None
    premium: float = 0

    @property
    def fare(self) -> float:
        return fare_in(self.cabin, self.economy_fare)


class Case(Record):
    case_id: str
    booking_id: k.BookingId
    message: k.Message


class Agency(State):
    username: str
    password: str
    signed_in: Annotated[bool, Session]
    traveler: Traveler
    home: k.Code
    budget: float
    rates: dict[str, float]
    airports: list[Airport]
    flights: list[Flight]
    cards: list[Card]
    bookings: list[Booking]
    cases: list[Case]

    def city(self, code: str) -> str:
        return next(airport.city for airport in self.airports if airport.code == code)


def fare_in(cabin: k.Cabin, economy_fare: float) -> float:
    return round(economy_fare * MARKUP[cabin])


def recipe(c: Scene) -> Agency:
    """One trip is on sale and two are booked, in weeks of their own. One card is nearly out of funds."""
    rng = c.rng
    region = REGIONS[rng.choice(["EUR", "EUR", "EUR", *REGIONS])]
    home, domestic = rng.sample(HOMES, 2)
    wanted, booked = rng.sample(list(region.towns), 2)
    brands = corpus.brands(rng, 6)
    airports = [_airport(c, *place) for place in zip(brands, (home, wanted, booked), "XQZ", strict=False)]
    airports[1].miles[region.towns[wanted]] = rng.randint(18, 55)
    starts = rng.sample([c.day(2, 8), c.day(22, 34), c.day(48, 90)], 3)
    state = Agency(
        today=c.today,
        username=corpus.username(rng, c.user.name),
        password=corpus.password(rng),
        signed_in=rng.random() < 0.8,
        traveler=Traveler(
            name=c.user.name,
            born=c.today - timedelta(round(365.25 * (c.user.age or 40)) + rng.randint(5, 355)),
            passport=f"{rng.choice('ACEKP')}{rng.randint(10**7, 10**8 - 1)}",
            verified=rng.random() < 0.7,
        ),
        home=airports[0].code,
        budget=100 * (region.fare // 28 + rng.randint(0, 8)),
        rates={"USD": 1} | {code: float(f"{r.rate * rng.uniform(0.95, 1.05):.4g}") for code, r in REGIONS.items()},
        airports=airports,
        flights=_flights(c, brands[3:], airports[0].code, airports[1].code, starts[0], region.fare),
        cards=_cards(c),
        bookings=[],
        cases=[],
    )
    legs = [
        (home, rng.choice((booked, domestic)), c.day(-70, -12), region.fare),
        (home, booked, starts[1], region.fare),
        (booked, home, starts[1] + timedelta(rng.randint(4, 10)), region.fare),
        (home, domestic, starts[2], 220),
    ]
    _add_bookings(c, state, legs)
    rng.shuffle(state.cards)
    return state


def grow(c: Scene, state: Agency, count: int) -> dict[str, Any]:
    """Years of round trips, each before the last."""
    home, day, legs = state.city(state.home), state.bookings[0].day, []
    cities = [city for city in (*HOMES, *ABROAD) if city != home]
    for city in c.rng.choices(cities, k=(count + 1) // 2):
        for origin, destination in ((city, home), (home, city)):
            day -= timedelta(c.rng.randint(2, 6))
            legs.append((origin, destination, day, 220 if city in HOMES else 480))
    _add_bookings(c, state, legs[:count])
    return {}


def _airport(c: Scene, brand: str, city: str, last: str) -> Airport:
    """The last letters differ, so no two codes are alike."""
    name = f"{brand} {c.rng.choice(('International', 'Field', 'Airport'))}"
    return Airport(code=brand[:2].upper() + last, name=name, city=city, miles={city: c.rng.randint(5, 17)})


def _time(c: Scene, hour: int) -> str:
    return f"{hour:02}:{5 * c.rng.randrange(12):02}"


def _flights(c: Scene, brands: list[str], home: str, away: str, start: date, typical: int) -> list[Flight]:
    rng = c.rng
    airlines = [f"{brand} {rng.choice(('Air', 'Airways', 'Airlines'))}" for brand in brands]
    back = start + timedelta(rng.randint(4, 10))
    days = [(home, away, start, 3), (home, away, start + timedelta(1), 2), (away, home, back, 2)]
    numbers = rng.sample(range(100, 990), 7)
    return [
        Flight(
            flight_id=f"{airline[0]}{airline[2].upper()}{numbers.pop()}",
            airline=airline,
            origin=origin,
            destination=destination,
            day=day,
            departs=_time(c, hour),
            fare=round(typical * rng.uniform(0.7, 1.25)),
            bag_fee=5 * rng.randint(6, 15),
        )
        for origin, destination, day, count in days
        for airline, hour in zip(rng.sample(airlines, count), rng.sample(range(6, 22), count), strict=True)
    ]


def _cards(c: Scene) -> list[Card]:
    rng = c.rng
    one, other = rng.sample(("Visa", "Mastercard", "Amex"), 2)
    brands, numbers = rng.sample((one, one, other), 3), rng.sample(range(1000, 9999), 6)
    funds = rng.uniform(4500, 9500), rng.uniform(4500, 9500), rng.uniform(15, 120)
    return [
        Card(
            card_id=f"CD-{numbers.pop()}",
            brand=brand,
            last4=str(numbers.pop()),
            label=label,
            expires=f"{rng.randint(1, 12):02}/{c.today.year % 100 + rng.randint(1, 4)}",
            available=round(available, 2),
        )
        for brand, label, available in zip(brands, ("work", "personal", "household"), funds, strict=True)
    ]


def _add_bookings(c: Scene, state: Agency, legs: list[tuple[str, str, date, int]]) -> None:
    rng, home, taken = c.rng, state.city(state.home), {booking.booking_id for booking in state.bookings}
    cards = [card.card_id for card in state.cards if card.label != "household"]
    for origin, destination, day, typical in legs:
        cabin: k.Cabin = "economy" if rng.random() < 0.7 else rng.choice(("premium economy", "business"))
        booking = Booking(
            booking_id=new_code("TR", taken, rng.getrandbits(32)),
            origin=origin,
            destination=destination,
            leg="outbound" if origin == home else "return",
            day=day,
            departs=_time(c, rng.randint(6, 21)),
            cabin=cabin,
            seat=f"{rng.choice(ROWS[cabin])}{rng.choice('ABCDEF')}",
            economy_fare=round(typical * rng.uniform(0.7, 1.25)),
            card_id=rng.choice(cards),
            status="upcoming" if day >= c.today else "flown",
        )
        taken.add(booking.booking_id)
        state.bookings.append(booking)
    state.bookings.sort(key=lambda booking: booking.day)
