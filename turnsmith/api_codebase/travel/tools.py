"""The travel agency's tools."""

import re
from datetime import date

from turnsmith.api_codebase.travel import kinds as k
from turnsmith.api_codebase.travel.state import ROWS, Agency, Booking, Card, Case, Flight, fare_in, grow, recipe
from turnsmith.kit import Condition, Domain, Haystack, Record, Refusal, dollars, new_code, new_number

CANCELLATION_FEE = 75
NEW_CARD_FUNDS = 5000
PREMIUM_RATES: dict[k.Plan, float] = {"basic": 0.06, "comprehensive": 0.11}

domain = Domain(
    "travel",
    Agency,
    recipe,
    rules="Travel: prices are in US dollars. A booking is one seat on one flight, so a return is a booking of its own.",
    haystack=Haystack("list_bookings", grow),
)
SIGNED_IN = Condition(
    "signed in to the travel account",
    lambda state: state.signed_in,
    "The user must be signed in to the travel account.",
    done="[I signed you in first|You're signed in now].",
)
VERIFIED = Condition(
    "traveler verified",
    lambda state: state.traveler.verified,
    "The traveler's identity must have been verified, which is needed only once.",
    done="[I verified your identity|Your passport details checked out].",
)


class Session(Record):
    signed_in: bool


class Verification(Record):
    verified: bool


class AirportRow(Record):
    code: k.Code
    name: str
    city: str


class Airports(Record):
    airports: list[AirportRow]


class Nearest(AirportRow):
    miles_away: k.Miles


class FlightRow(Record):
    flight_id: k.FlightId
    airline: str
    departs: str
    fare: k.Fare


class Flights(Record):
    flights: list[FlightRow]


class FlightDetails(Record):
    flight_id: k.FlightId
    airline: str
    from_city: str
    to_city: str
    day: k.When
    departs: str
    bag_fee: k.BagFee


class Quote(Record):
    flight_id: k.FlightId
    airline: str
    to_city: str
    cabin: k.Cabin
    fare: k.Fare


class BookingRow(Record):
    booking_id: k.BookingId
    origin: str
    destination: str
    leg: k.Leg
    day: k.When
    status: k.Status


class Bookings(Record):
    bookings: list[BookingRow]


class BookingDetails(BookingRow):
    departs: str
    cabin: k.Cabin
    seat: str
    fare: k.Fare
    plan: k.Plan | None


class CabinChange(BookingDetails):
    charged: k.Charge
    refunded: k.Charge


class Seating(BookingRow):
    seat: str


class Cancellation(BookingRow):
    refund: k.Refund


class Policy(BookingRow):
    plan: k.Plan
    premium: k.Premium


class Invoice(BookingRow):
    invoice_number: str
    fare: k.Charge
    insurance: k.Charge
    total: k.Total
    card_brand: str
    card_last4: str


class Receipt(Record):
    case_id: k.CaseId
    booking_id: k.BookingId


class CardRow(Record):
    card_id: k.CardId
    brand: str
    last4: str
    label: str | None


class Cards(Record):
    cards: list[CardRow]


class Limit(Record):
    budget: k.Budget


class Conversion(Record):
    converted: k.Amount
    currency: k.Currency


@domain.tool("session", gives=[SIGNED_IN])
def travel_sign_in(state: Agency, username: k.Username, password: k.Password) -> Session:
    """Sign in to the travel account."""
    if (username, password) != (state.username, state.password):
        raise Refusal("Wrong username or password.")
    state.signed_in = True
    return Session(signed_in=True)


@domain.tool("session", needs=[SIGNED_IN])
def travel_sign_out(state: Agency) -> Session:
    """Sign out of the travel account."""
    state.signed_in = False
    return Session(signed_in=False)


@domain.tool("read")
def travel_session(state: Agency) -> Session:
    """Tell whether the user is signed in to the travel account."""
    return Session(signed_in=state.signed_in)


@domain.tool("write", needs=[SIGNED_IN], gives=[VERIFIED])
def verify_traveler(state: Agency, name: k.Name, born: k.Born, passport: k.Passport) -> Verification:
    """Verify the traveler's identity. The name, birth date and passport number must all match the passport."""
    traveler = state.traveler
    if (_key(name), born, _key(passport)) != (_key(traveler.name), traveler.born, traveler.passport):
        raise Refusal("Those details do not match the passport.")
    traveler.verified = True
    return Verification(verified=True)


@domain.tool("read")
def list_airports(state: Agency) -> Airports:
    """List the airports for which flights can be searched, with their codes and cities."""
    return Airports(airports=[AirportRow.model_validate(a, from_attributes=True) for a in state.airports])


@domain.tool("read")
def find_nearest_airport(state: Agency, city: k.City) -> Nearest:
    """Find the airport nearest to a city or town, with its code and its distance in miles."""
    for airport in state.airports:
        for place, miles in airport.miles.items():
            if _key(place) == _key(city.partition(",")[0]):
                return Nearest(code=airport.code, name=airport.name, city=airport.city, miles_away=miles)
    raise Refusal(f"No airport on sale serves {city!r}.")


@domain.tool("read")
def search_flights(state: Agency, origin: k.Code, destination: k.Code, day: k.When) -> Flights:
    """Search for flights between two airports on a day that is not in the past. The fares shown are for economy,
    and the cheapest flight is the cheapest in every cabin."""
    route = _code(state, origin), _code(state, destination)
    _not_past(state, day)
    found = [flight for flight in state.flights if (flight.origin, flight.destination) == route and flight.day == day]
    found.sort(key=lambda flight: flight.departs)
    return Flights(flights=[FlightRow.model_validate(flight, from_attributes=True) for flight in found])


@domain.tool("read")
def get_flight(state: Agency, flight_id: k.FlightId) -> FlightDetails:
    """Get the airline, route, departure time and checked bag fee of a flight that is on sale."""
    flight = _flight(state, flight_id)
    return FlightDetails(
        flight_id=flight.flight_id,
        airline=flight.airline,
        from_city=state.city(flight.origin),
        to_city=state.city(flight.destination),
        day=flight.day,
        departs=flight.departs,
        bag_fee=flight.bag_fee,
    )


@domain.tool("read")
def get_fare(state: Agency, flight_id: k.FlightId, cabin: k.Cabin) -> Quote:
    """Get the fare of a flight in one cabin."""
    flight = _flight(state, flight_id)
    city, fare = state.city(flight.destination), fare_in(cabin, flight.fare)
    return Quote(flight_id=flight.flight_id, airline=flight.airline, to_city=city, cabin=cabin, fare=fare)


@domain.tool("write", needs=[SIGNED_IN, VERIFIED], creates=True, outward=True)
def book_flight(state: Agency, flight_id: k.FlightId, cabin: k.Cabin, card_id: k.CardId) -> BookingDetails:
    """Book a flight and charge the fare to a saved card. A seat is assigned. The fare must be within the travel
    budget and the card's available balance, the flight must not be in the past, and the user must have no other
    upcoming booking on that day."""
    flight, card = _flight(state, flight_id), _card(state, card_id)
    _not_past(state, flight.day)
    if any(booking.day == flight.day and booking.status == "upcoming" for booking in state.bookings):
        raise Refusal(f"The user already has a booking on {flight.day}.")
    fare = fare_in(cabin, flight.fare)
    _within_budget(state, fare)
    _charge(card, fare)
    booking_id = new_code("TR", {booking.booking_id for booking in state.bookings}, flight.flight_id)
    booking = Booking(
        booking_id=booking_id,
        origin=state.city(flight.origin),
        destination=state.city(flight.destination),
        leg="return" if flight.destination == state.home else "outbound",
        day=flight.day,
        departs=flight.departs,
        cabin=cabin,
        seat=_assigned_seat(booking_id, cabin),
        economy_fare=flight.fare,
        card_id=card.card_id,
        status="upcoming",
    )
    state.bookings.append(booking)
    return BookingDetails.model_validate(booking, from_attributes=True)


@domain.tool("read", needs=[SIGNED_IN])
def list_bookings(state: Agency) -> Bookings:
    """List all of the user's bookings, past and upcoming, in brief."""
    bookings = sorted(state.bookings, key=lambda booking: booking.day)
    return Bookings(bookings=[BookingRow.model_validate(booking, from_attributes=True) for booking in bookings])


@domain.tool("read", needs=[SIGNED_IN])
def get_booking(state: Agency, booking_id: k.BookingId) -> BookingDetails:
    """Get a booking's departure time, cabin, seat, fare and insurance plan."""
    return BookingDetails.model_validate(_booking(state, booking_id), from_attributes=True)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def change_cabin(state: Agency, booking_id: k.BookingId, cabin: k.Cabin) -> CabinChange:
    """Move an upcoming booking to another cabin. A new seat is assigned, and the difference in fare is charged
    or refunded to the card that paid for it. A higher fare must be within the travel budget and that card's funds."""
    booking = _upcoming(state, booking_id)
    if cabin == booking.cabin:
        raise Refusal(f"{booking.booking_id} is in {cabin} already.")
    extra = fare_in(cabin, booking.economy_fare) - booking.fare
    if extra > 0:
        _within_budget(state, booking.fare + extra)
    _charge(_card(state, booking.card_id), extra)
    booking.cabin, booking.seat = cabin, _assigned_seat(booking.booking_id, cabin)
    details = BookingDetails.model_validate(booking, from_attributes=True)
    return CabinChange(**vars(details), charged=max(extra, 0), refunded=max(-extra, 0))


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def change_seat(state: Agency, booking_id: k.BookingId, seat: k.Seat) -> Seating:
    """Change the seat on an upcoming booking. It is free, and must be within the booking's cabin: rows 1 to 6 are
    business, 10 to 15 premium economy and 20 to 45 economy."""
    booking = _upcoming(state, booking_id)
    rows = ROWS[booking.cabin]
    place = re.fullmatch(r"([1-9][0-9]?)[A-F]", _key(seat))
    if not place or int(place[1]) not in rows:
        raise Refusal(f"The seats in {booking.cabin} run from {rows[0]}A to {rows[-1]}F.")
    booking.seat = place[0]
    return Seating.model_validate(booking, from_attributes=True)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def cancel_booking(state: Agency, booking_id: k.BookingId) -> Cancellation:
    """Cancel an upcoming booking. The fare goes back to the card that paid for it, less a $75 fee unless the booking
    is insured. An insurance premium is not refunded."""
    booking = _upcoming(state, booking_id)
    refund = booking.fare if booking.plan else max(booking.fare - CANCELLATION_FEE, 0)
    _charge(_card(state, booking.card_id), -refund)
    booking.status = "cancelled"
    return Cancellation(**vars(_row(booking)), refund=refund)


@domain.tool("read", needs=[SIGNED_IN])
def quote_insurance(state: Agency, booking_id: k.BookingId, plan: k.Plan) -> Policy:
    """Get the price of an insurance plan for an upcoming booking, without buying it."""
    return _policy(_upcoming(state, booking_id), plan)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def buy_insurance(state: Agency, booking_id: k.BookingId, plan: k.Plan) -> Policy:
    """Buy travel insurance for an upcoming booking that has none. The premium is charged to the card that paid for
    the booking, which must have the funds."""
    booking = _upcoming(state, booking_id)
    if booking.plan:
        raise Refusal(f"{booking.booking_id} is insured already.")
    policy = _policy(booking, plan)
    _charge(_card(state, booking.card_id), policy.premium)
    booking.plan, booking.premium = plan, policy.premium
    return policy


@domain.tool("read", needs=[SIGNED_IN])
def get_invoice(state: Agency, booking_id: k.BookingId) -> Invoice:
    """Get the invoice for a booking. It has a number, a total and the card charged, and is void once cancelled."""
    booking = _booking(state, booking_id)
    if booking.status == "cancelled":
        raise Refusal(f"{booking.booking_id} is cancelled, so its invoice is void.")
    card = _card(state, booking.card_id)
    return Invoice(
        **vars(_row(booking)),
        invoice_number=new_code("INV-", (), booking.booking_id, digits=6),
        fare=booking.fare,
        insurance=booking.premium,
        total=round(booking.fare + booking.premium, 2),
        card_brand=card.brand,
        card_last4=card.last4,
    )


@domain.tool("write", needs=[SIGNED_IN], creates=True, outward=True)
def contact_travel_support(state: Agency, booking_id: k.BookingId, message: k.Message) -> Receipt:
    """Send the travel agency's support desk a message about a booking. This opens a case."""
    booking = _booking(state, booking_id)
    if not message.strip():
        raise Refusal("The message is empty.")
    case_id = new_code("CS-", {case.case_id for case in state.cases}, booking.booking_id, message)
    state.cases.append(Case(case_id=case_id, booking_id=booking.booking_id, message=message))
    return Receipt(case_id=case_id, booking_id=booking.booking_id)


@domain.tool("read", needs=[SIGNED_IN])
def list_cards(state: Agency) -> Cards:
    """List the saved payment cards, with their brands, labels and last four digits."""
    return Cards(cards=[CardRow.model_validate(card, from_attributes=True) for card in state.cards])


@domain.tool("read", needs=[SIGNED_IN])
def get_card_balance(state: Agency, card_id: k.CardId) -> Card:
    """Get how much is available to spend on a saved card, and when it expires."""
    return _card(state, card_id)


@domain.tool("write", needs=[SIGNED_IN], creates=True)
def register_card(state: Agency, number: k.CardNumber, expires: k.Expiry) -> CardRow:
    """Save a new payment card. It must be a Visa (starting with 4) or a Mastercard (5) that has not expired."""
    digits = _key(number).replace("-", "")
    if not re.fullmatch(r"[45][0-9]{15}", digits):
        raise Refusal("A card number has 16 digits and starts with 4 or 5.")
    expiry = re.fullmatch(r"(0?[1-9]|1[0-2])/(?:20)?([0-9]{2})", _key(expires))
    if not expiry:
        raise Refusal("The expiry date must be written as MM/YY.")
    month, year = int(expiry[1]), int(expiry[2])
    if (2000 + year, month) < (state.today.year, state.today.month):
        raise Refusal("That card has expired.")
    brand, last4 = "Visa" if digits[0] == "4" else "Mastercard", digits[-4:]
    if any((card.brand, card.last4) == (brand, last4) for card in state.cards):
        raise Refusal("That card is saved already.")
    card_id = new_code("CD-", {card.card_id for card in state.cards}, digits, digits=4)
    card = Card(card_id=card_id, brand=brand, last4=last4, expires=f"{month:02}/{year:02}", available=NEW_CARD_FUNDS)
    state.cards.append(card)
    return CardRow.model_validate(card, from_attributes=True)


@domain.tool("write", needs=[SIGNED_IN])
def remove_card(state: Agency, card_id: k.CardId) -> CardRow:
    """Remove a saved card that has not paid for any booking."""
    card = _card(state, card_id)
    if any(booking.card_id == card.card_id for booking in state.bookings):
        raise Refusal("That card has paid for a booking, so it must stay on file.")
    state.cards.remove(card)
    return CardRow.model_validate(card, from_attributes=True)


@domain.tool("read", needs=[SIGNED_IN])
def get_travel_budget(state: Agency) -> Limit:
    """Get the travel budget. It is the most that any one fare may cost."""
    return Limit(budget=state.budget)


@domain.tool("write", needs=[SIGNED_IN])
def set_travel_budget(state: Agency, budget: k.Budget) -> Limit:
    """Set the travel budget. It is the most that any one fare may cost. Existing bookings are not affected."""
    _positive(budget, "budget")
    state.budget = budget
    return Limit(budget=budget)


@domain.tool("read")
def convert_currency(state: Agency, amount: k.Amount, source: k.Currency, target: k.Currency) -> Conversion:
    """Convert money from one currency to another at today's rate.

    Args:
        amount: The sum, in the source currency.
    """
    _positive(amount, "amount")
    converted = amount / state.rates[source] * state.rates[target]
    return Conversion(converted=round(converted, 0 if target == "JPY" else 2), currency=target)


def _key(text: str) -> str:
    return "".join(text.split()).upper()


def _code(state: Agency, code: str) -> str:
    if all(airport.code != _key(code) for airport in state.airports):
        raise Refusal(f"No airport has the code {code!r}.")
    return _key(code)


def _flight(state: Agency, flight_id: str) -> Flight:
    for flight in state.flights:
        if flight.flight_id == _key(flight_id):
            return flight
    raise Refusal(f"There is no flight {flight_id!r}.")


def _card(state: Agency, card_id: str) -> Card:
    for card in state.cards:
        if card.card_id == _key(card_id):
            return card
    raise Refusal(f"No saved card has the id {card_id!r}.")


def _booking(state: Agency, booking_id: str) -> Booking:
    wanted = _key(booking_id).removeprefix("#")
    for booking in state.bookings:
        if booking.booking_id == wanted:
            return booking
    raise Refusal(f"There is no booking {booking_id!r}.")


def _upcoming(state: Agency, booking_id: str) -> Booking:
    booking = _booking(state, booking_id)
    if booking.status != "upcoming":
        raise Refusal(f"{booking.booking_id} is {booking.status}, not upcoming.")
    return booking


def _not_past(state: Agency, day: date) -> None:
    if day < state.today:
        raise Refusal(f"{day} is in the past.")


def _positive(number: float, name: str) -> None:
    if not 0 < number <= 10**9:
        raise Refusal(f"The {name} must be above zero and at most a billion.")


def _within_budget(state: Agency, fare: float) -> None:
    if fare > state.budget:
        raise Refusal(f"The fare of {dollars(fare)} is over the travel budget of {dollars(state.budget)}.")


def _charge(card: Card, amount: float) -> None:
    """A negative amount is a refund."""
    if amount > card.available:
        raise Refusal(f"The card was declined: it does not have {dollars(amount)} available.")
    card.available = round(card.available - amount, 2)


def _assigned_seat(booking_id: str, cabin: k.Cabin) -> str:
    row, letter = divmod(new_number((), booking_id, cabin), 6)
    return f"{ROWS[cabin][row % len(ROWS[cabin])]}{'ABCDEF'[letter]}"


def _row(booking: Booking) -> BookingRow:
    return BookingRow.model_validate(booking, from_attributes=True)


def _policy(booking: Booking, plan: k.Plan) -> Policy:
    return Policy(**vars(_row(booking)), plan=plan, premium=round(booking.fare * PREMIUM_RATES[plan], 2))
