"""What the values at an airline's desk mean, and how passengers speak of them."""

from datetime import date
from typing import Annotated, Literal

from turnsmith.kit import Choice, Day, Entity, Find, Kind, Money, Text, bare_day


def _say_bags(count: int, _today: date) -> list[str]:
    word = ("zero", "one", "two", "three", "four", "five", "six")[count]
    return [f"{number} {'bag' if count == 1 else 'bags'}" for number in (count, word, word)]


def _show_card(card_id: str) -> str:
    brand, _, digits = card_id.partition("-")
    return f"{brand.title()} ending in {digits}"


UPCOMING, FLOWN = {"status": "upcoming"}, {"status": "flown"}
RESERVATION = Entity(
    "reservation",
    "The code of a reservation.",
    key="reservation_code",
    records=lambda state: state.reservations,
    say="[reservation|booking|reservation] {}",
    known=0.2,
    recalled="[that reservation|that booking|that trip|that same reservation]",
    earlier="",
    found=[
        Find("list_reservations", "my [trip|reservation|booking] to {destination}"),
        Find("list_reservations", "my {destination} [trip|reservation|booking]"),
        Find("list_reservations", "my [trip|booking] to {destination} {date}"),
        Find("list_reservations", "my upcoming [trip to {destination}|{destination} trip]", where=UPCOMING),
        Find("list_reservations", "my [next|soonest upcoming] trip", where=UPCOMING, lowest="date"),
        Find("list_reservations", "my [recent|past] [trip to {destination}|{destination} trip]", where=FLOWN),
        Find("list_reservations", "the [last|most recent] trip I took", where=FLOWN, highest="date"),
        Find("list_reservations", "the {destination} one", listed=True),
    ],
)
AIRPORT = Entity(
    "airport",
    "The three-letter code of an airport that the airline serves.",
    key="airport_code",
    records=lambda state: state.airports,
    aliases=["city"],
    recalled="that same airport",
    earlier="",
    found=[Find("list_served_airports", "{city}")],
)
_ROUTE = "flight from {origin} to {destination}"
FLIGHT = Entity(
    "flight",
    "A flight number.",
    key="flight_number",
    records=lambda state: state.flights,
    say="flight {}",
    earlier="",
    found=[
        Find("search_timetable", f"the [earliest|first] {_ROUTE}", lowest="departs"),
        Find("search_timetable", f"the [latest|last] {_ROUTE}", highest="departs"),
        Find("search_timetable", f"the [cheapest|least expensive] {_ROUTE}", lowest="economy_fare"),
        Find("search_timetable", f"the {{departs}} {_ROUTE}"),
        Find("search_timetable", "the {departs} [flight|departure]", listed=True),
        Find("search_timetable", "the cheapest of those flights", lowest="economy_fare", listed=True),
    ],
)
NEW_FLIGHT = Kind(
    "new flight",
    "The number of a flight on the same route.",
    say="flight {}",
    found=[
        Find("list_rebooking_options", "the [earliest|first] [flight|departure]", field="earliest"),
        Find("list_rebooking_options", "the [latest|last] [flight|departure]", field="latest"),
        Find("list_rebooking_options", "the [cheapest|least expensive] flight", field="cheapest"),
    ],
)
CARD = Entity(
    "card",
    "The id of a payment card in the passenger's profile.",
    key="card_id",
    records=lambda state: [card for member in state.members for card in member.cards],
    show=_show_card,
    known=0,
    earlier="",
    found=[
        Find("get_member_profile", "my {brand}[| card]"),
        Find("get_member_profile", "[my|the] card ending [in |]{last_four}"),
    ],
)
CABIN = Choice(
    "cabin",
    options={
        "basic_economy": "basic economy",
        "economy": "standard economy",
        "business": "[business class|business]",
    },
)
REASON = Choice(
    "cancellation reason",
    "The reason that the passenger gives. Any that is not listed is a change of plans.",
    options={
        "change_of_plans": "[my plans have changed|the meeting I was going to is off|I no longer need to go|the wedding has been postponed|I've decided to drive instead|I can't get the time off work]",
        "illness": "[I'm too ill to travel|I'm sick and my doctor says not to fly|I've come down with pneumonia|an illness is keeping me home]",
        "jury_duty": "[I've been called for jury duty|I have to serve on a jury that week|I've had a jury summons]",
        "airline_cancelled": "[the airline cancelled the flight|you've cancelled the flight|the flight was cancelled on your end]",
    },
)  # fmt: skip
TIER = Choice("tier", options={"regular": "regular", "silver": "silver", "gold": "gold"})

ReservationCode = Annotated[str, RESERVATION]
AirportCode = Annotated[str, AIRPORT]
FlightNumber = Annotated[str, FLIGHT]
NewFlight = Annotated[str, NEW_FLIGHT]
CardId = Annotated[str, CARD]
UsedCard = Annotated[str, Kind("card used", show=_show_card)]
Cabin = Annotated[Literal["basic_economy", "economy", "business"], CABIN]
Reason = Annotated[Literal["change_of_plans", "illness", "jury_duty", "airline_cancelled"], REASON]
Tier = Annotated[Literal["regular", "silver", "gold"], TIER]
Status = Literal["upcoming", "flown", "cancelled"]
FlightStatus = Literal["on_time", "delayed", "cancelled"]
Desk = Literal["baggage_claims", "special_assistance", "group_travel"]
Dollars = Annotated[int, Money("airline charge", "Whole dollars.")]
Bags = Annotated[int, Kind("number of bags", "The total number of checked bags, free and paid.", say=_say_bags)]
PaidBags = Annotated[int, Kind("number of paid bags", "How many of the total are paid for.")]
TravelDate = Annotated[date, Day("travel date", "The day of departure.", draw=lambda c: c.day(4, 60))]
BookedOn = Annotated[date, Day("booking date")]
BirthDate = Annotated[date, Day("birth date", draw=lambda c: c.state.customer.birth_date, say=bare_day)]
MemberNumber = Annotated[
    int, Kind("member number", "A frequent flyer number.", draw=lambda c: c.state.customer.member_number)
]
FullName = Annotated[str, Kind("full name", "First and last name.", draw=lambda c: c.state.customer.name)]
PassengerName = Annotated[str, Text("passenger name", "First and last name.", draw=lambda c: c.state.customer.name)]
