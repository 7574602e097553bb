"""The desk's tools. They refuse what is impossible; what is merely forbidden is in `policy.py`."""

from datetime import date, timedelta

from turnsmith.api_codebase.airline import kinds as k
from turnsmith.api_codebase.airline.state import (
    BAG_FEE,
    Airline,
    Airport,
    Booking,
    Certificate,
    Flight,
    Member,
    Refund,
    Reservation,
    recipe,
)
from turnsmith.kit import Condition, Domain, Record, Refusal, new_code

domain = Domain(
    "airline",
    Airline,
    recipe,
    rules=(
        "You are an agent at an airline's service desk, and the user is a passenger. Do only what they ask. If any "
        "part of a request breaks a rule, say that it cannot be done and why, and change nothing: do not carry out a "
        "variant of it or work around the rule. Transfer the passenger to airline staff only for lost or damaged "
        "baggage (baggage claims), a wheelchair or medical equipment (special assistance), or a booking for ten or "
        "more people (group travel). Never transfer merely because a request is refused."
    ),
)
IDENTIFIED = Condition(
    "passenger identified",
    lambda state: state.caller is not None,
    "Identify the passenger, by member number or by name and birth date, before reading or changing their profile or "
    "any reservation.",
    enforced=False,
)


class Identity(Record):
    member_number: k.MemberNumber
    name: str


class Trip(Record):
    reservation_code: k.ReservationCode
    origin: str
    destination: str
    date: k.TravelDate
    status: k.Status


class Trips(Record):
    reservations: list[Trip]


class Itinerary(Booking):
    departs: str


class Airports(Record):
    airports: list[Airport]


class Timetable(Record):
    flights: list[Flight]


class Option(Record):
    flight_number: str
    departs: str
    fare: k.Dollars


class Options(Record):
    flights: list[Option]
    earliest: k.NewFlight
    latest: k.NewFlight
    cheapest: k.NewFlight


class Punctuality(Record):
    flight_number: str
    date: k.TravelDate
    flight_status: k.FlightStatus
    delay_minutes: int


class Repriced(Trip):
    flight_number: str
    departs: str
    cabin: k.Cabin
    fare: k.Dollars
    previous_fare: k.Dollars


class Baggage(Record):
    reservation_code: k.ReservationCode
    bags: k.Bags
    paid_bags: k.PaidBags
    bag_fees: k.Dollars


class Renamed(Record):
    reservation_code: k.ReservationCode
    passenger: k.PassengerName


class Transferred(Record):
    desk: k.Desk


@domain.tool("session", gives=[IDENTIFIED])
def identify_passenger(state: Airline, member_number: k.MemberNumber) -> Identity:
    """Identify the passenger by their member number."""
    return _identify(state, [member for member in state.members if member.member_number == member_number])


@domain.tool("session", gives=[IDENTIFIED])
def identify_passenger_by_name(state: Airline, name: k.FullName, birth_date: k.BirthDate) -> Identity:
    """Identify the passenger by their full name and date of birth."""
    wanted = (name.casefold().split(), birth_date)
    return _identify(state, [m for m in state.members if (m.name.casefold().split(), m.birth_date) == wanted])


@domain.tool("read", needs=[IDENTIFIED])
def get_member_profile(state: Airline) -> Member:
    """Get the identified passenger's name, membership tier and payment cards."""
    return _caller(state)


@domain.tool("read", needs=[IDENTIFIED])
def list_reservations(state: Airline) -> Trips:
    """List the identified passenger's reservations in brief: upcoming, flown and cancelled."""
    number = _caller(state).member_number
    own = (reservation for reservation in state.reservations if reservation.member_number == number)
    return Trips(reservations=[Trip.model_validate(reservation, from_attributes=True) for reservation in own])


@domain.tool("read", needs=[IDENTIFIED])
def get_reservation(state: Airline, reservation_code: k.ReservationCode) -> Itinerary:
    """Get a reservation's holder, flight, departure time, cabin, booking date, payment, insurance and bags."""
    return _itinerary(state, state.reservation(reservation_code))


@domain.tool("read", needs=[IDENTIFIED])
def get_flight_status(state: Airline, reservation_code: k.ReservationCode) -> Punctuality:
    """Tell whether the flight on a reservation is or was on time, delayed (by how many minutes) or cancelled by the
    airline."""
    return Punctuality.model_validate(state.reservation(reservation_code), from_attributes=True)


@domain.tool("read")
def list_served_airports(state: Airline) -> Airports:
    """List the airports that the airline serves, with their cities."""
    return Airports(airports=state.airports)


@domain.tool("read")
def search_timetable(state: Airline, origin: k.AirportCode, destination: k.AirportCode) -> Timetable:
    """List the flights from one airport to another. Each runs every day at the same time and fare. Basic economy
    costs $45 less than the economy fare, and business $320 more."""
    flights = state.timetable(origin.strip().upper(), destination.strip().upper())
    if not flights:
        raise Refusal(f"The airline has no flights from {origin!r} to {destination!r}. Give airport codes.")
    return Timetable(flights=flights)


@domain.tool("read", needs=[IDENTIFIED])
def list_rebooking_options(state: Airline, reservation_code: k.ReservationCode) -> Options:
    """List the daily flights on a reservation's route, its own included, with their fares in its cabin."""
    reservation = _live(state, reservation_code)
    flights = state.route(reservation)
    return Options(
        flights=[
            Option(flight_number=f.flight_number, departs=f.departs, fare=f.fare(reservation.cabin)) for f in flights
        ],
        earliest=flights[0].flight_number,
        latest=flights[-1].flight_number,
        cheapest=min(flights, key=lambda flight: flight.economy_fare).flight_number,
    )


@domain.tool("write", needs=[IDENTIFIED], consent=True, creates=True, outward=True)
def book_reservation(
    state: Airline,
    flight_number: k.FlightNumber,
    date: k.TravelDate,
    cabin: k.Cabin,
    card_id: k.CardId,
    insured: bool = False,
) -> Itinerary:
    """Book the identified passenger a one-way flight with no checked bags, on a day from tomorrow to a year ahead,
    paid with one of their cards.

    Args:
        insured: Adds travel insurance, at no charge. Leave it out unless the passenger asks for insurance.
    """
    member, flight = _caller(state), state.flight(flight_number)
    _bookable(state, date)
    cities = {airport.airport_code: airport.city for airport in state.airports}
    taken = {reservation.reservation_code for reservation in state.reservations}
    reservation = Reservation(
        reservation_code=new_code("R", taken, flight.flight_number, date),
        member_number=member.member_number,
        passenger=member.name,
        flight_number=flight.flight_number,
        origin=cities[flight.origin],
        destination=cities[flight.destination],
        date=date,
        cabin=cabin,
        booked_on=state.today,
        fare=flight.fare(cabin),
        paid_with=_card([member], card_id),
        insured=insured,
    )
    state.reservations.append(reservation)
    return _itinerary(state, reservation)


@domain.tool("write", needs=[IDENTIFIED], consent=True, outward=True)
def cancel_reservation(
    state: Airline, reservation_code: k.ReservationCode, reason: k.Reason, refund_to: k.CardId
) -> Refund:
    """Cancel a reservation, and refund its fare and bag fees to a card."""
    reservation, card = _live(state, reservation_code), _card(state.members, refund_to)
    reservation.status = "cancelled"
    total = reservation.fare + BAG_FEE * reservation.paid_bags
    refund = Refund(reservation_code=reservation.reservation_code, reason=reason, refund=total, refund_to=card)
    state.refunds.append(refund)
    return refund


@domain.tool("write", needs=[IDENTIFIED], consent=True, outward=True)
def change_reservation_flight(
    state: Airline, reservation_code: k.ReservationCode, date: k.TravelDate, flight_number: k.NewFlight
) -> Repriced:
    """Move a reservation to another flight or day on the same route, from tomorrow to a year ahead. Any difference
    in fare is settled on the card that paid for it."""
    reservation, flight = _live(state, reservation_code), state.flight(flight_number)
    _bookable(state, date)
    if flight not in state.route(reservation):
        raise Refusal(f"{flight.flight_number} does not fly from {reservation.origin} to {reservation.destination}.")
    if (flight.flight_number, date) == (reservation.flight_number, reservation.date):
        raise Refusal("The reservation is on that flight already.")
    reservation.flight_number, reservation.date = flight.flight_number, date
    reservation.flight_status, reservation.delay_minutes = "on_time", 0
    return _reprice(state, reservation)


@domain.tool("write", needs=[IDENTIFIED], consent=True, outward=True)
def change_reservation_cabin(state: Airline, reservation_code: k.ReservationCode, cabin: k.Cabin) -> Repriced:
    """Move a reservation to another cabin, up or down. The difference in fare is settled on the card that paid for
    it. Its bags and bag fees stay as they are."""
    reservation = _live(state, reservation_code)
    if cabin == reservation.cabin:
        raise Refusal("The reservation is in that cabin already.")
    reservation.cabin = cabin
    return _reprice(state, reservation)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def set_checked_bags(
    state: Airline, reservation_code: k.ReservationCode, bags: k.Bags, paid_bags: k.PaidBags
) -> Baggage:
    """Set a reservation's total number of checked bags, at most 6, and how many of them are paid for. Each paid bag
    costs $40, on the card that paid for the reservation."""
    reservation = _live(state, reservation_code)
    if not 0 <= paid_bags <= bags <= 6:
        raise Refusal("There can be 0 to 6 bags, and no more paid bags than bags.")
    reservation.bags, reservation.paid_bags = bags, paid_bags
    code = reservation.reservation_code
    return Baggage(reservation_code=code, bags=bags, paid_bags=paid_bags, bag_fees=BAG_FEE * paid_bags)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def correct_passenger_name(state: Airline, reservation_code: k.ReservationCode, name: k.PassengerName) -> Renamed:
    """Change the passenger's name on a reservation."""
    reservation = _live(state, reservation_code)
    if not name.strip():
        raise Refusal("The name is empty.")
    reservation.passenger = " ".join(name.split())
    return Renamed(reservation_code=reservation.reservation_code, passenger=reservation.passenger)


@domain.tool("write", needs=[IDENTIFIED], consent=True, outward=True)
def issue_compensation_certificate(
    state: Airline, reservation_code: k.ReservationCode, amount: k.Dollars
) -> Certificate:
    """Issue a travel certificate of up to $500 as compensation for a reservation's flight. A reservation can have
    only one."""
    code = state.reservation(reservation_code).reservation_code
    if not 0 < amount <= 500:
        raise Refusal("The amount must be from $1 to $500.")
    if any(certificate.reservation_code == code for certificate in state.certificates):
        raise Refusal(f"A certificate has been issued for {code} already.")
    state.certificates.append(Certificate(reservation_code=code, amount=amount))
    return state.certificates[-1]


@domain.tool("write", ends=True)
def transfer_to_airline_staff(state: Airline, desk: k.Desk) -> Transferred:
    """Hand the passenger over to a person at one of the airline's specialist desks. This ends the conversation."""
    if state.handed_to:
        raise Refusal("The passenger has been transferred already.")
    state.handed_to = desk
    return Transferred(desk=desk)


def _identify(state: Airline, found: list[Member]) -> Identity:
    if not found:
        raise Refusal("No member matches those details.")
    state.caller = found[0].member_number
    return Identity(member_number=found[0].member_number, name=found[0].name)


def _caller(state: Airline) -> Member:
    for member in state.members:
        if member.member_number == state.caller:
            return member
    raise Refusal("No passenger has been identified yet.")


def _live(state: Airline, code: str) -> Reservation:
    reservation = state.reservation(code)
    if reservation.status == "cancelled":
        raise Refusal(f"Reservation {reservation.reservation_code} has been cancelled.")
    return reservation


def _card(members: list[Member], card_id: str) -> str:
    wanted = card_id.strip().lower()
    if not any(card.card_id == wanted for member in members for card in member.cards):
        raise Refusal(f"There is no card {card_id!r} on file.")
    return wanted


def _bookable(state: Airline, day: date) -> None:
    if not state.today < day <= state.today + timedelta(365):
        raise Refusal("The date must be from tomorrow to a year ahead.")


def _itinerary(state: Airline, reservation: Reservation) -> Itinerary:
    fields = {name: getattr(reservation, name) for name in Booking.model_fields}
    return Itinerary(**fields, departs=state.flight(reservation.flight_number).departs)


def _reprice(state: Airline, reservation: Reservation) -> Repriced:
    flight, previous = state.flight(reservation.flight_number), reservation.fare
    reservation.fare = flight.fare(reservation.cabin)
    fields = {name: value for name, value in vars(reservation).items() if name in Repriced.model_fields}
    return Repriced(**fields, departs=flight.departs, previous_fare=previous)
