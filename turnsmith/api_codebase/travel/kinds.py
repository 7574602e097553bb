"""What the values in a travel account mean, and how people speak of them."""

from datetime import date
from typing import Annotated, Literal

from turnsmith.kit import Choice, Day, Entity, Find, Kind, Money, Text, bare_day, grouped

_ROUTE = "from {origin} to {destination} {day}"
_UPCOMING = {"status": "upcoming"}

AIRPORT = Entity(
    "airport",
    "An airport code, not the name of a city.",
    key="code",
    records=lambda state: state.airports,
    known=0,
    aliases=["name"],
    recalled="that airport",
    earlier="",
    found=[Find("find_nearest_airport", "{city}")],
)
FLIGHT = Entity(
    "flight",
    "A flight number, which belongs to one departure on one day.",
    key="flight_id",
    records=lambda state: state.flights,
    say="flight {}",
    known=0.05,
    recalled="[that flight|that flight|this flight|that same flight]",
    found=[
        Find("search_flights", f"the [cheapest|cheapest|lowest-priced|least expensive] flight {_ROUTE}", lowest="fare"),
        Find("search_flights", f"the [earliest|first] [flight|departure] {_ROUTE}", lowest="departs"),
        Find("search_flights", f"the last [flight|departure] {_ROUTE}", highest="departs"),
        Find("search_flights", f"the {{airline}} flight {_ROUTE}"),
        Find("search_flights", "the [cheapest|least expensive] [one|of those|option]", lowest="fare", listed=True),
        Find("search_flights", "the earliest [one|of those|departure]", lowest="departs", listed=True),
        Find("search_flights", "the [one|flight] that leaves last", highest="departs", listed=True),
        Find("search_flights", "the {airline} [one|flight]", listed=True),
        Find("search_flights", "the {departs} [flight|departure]", listed=True),
    ],
)
BOOKING = Entity(
    "booking",
    "A booking reference.",
    key="booking_id",
    records=lambda state: state.bookings,
    say="[booking|booking|reservation] {}",
    known=0.1,
    recalled="[that booking|that booking|that reservation|this booking|the same booking]",
    found=[
        Find("list_bookings", "my [booking|flight|reservation] to {destination}", where={"leg": "outbound"}),
        Find("list_bookings", "my {status} [booking|flight] to {destination}", where={"leg": "outbound"}),
        Find("list_bookings", "my [booking|flight] to {destination} {day}", where={"leg": "outbound"}),
        Find("list_bookings", "my [flight home|flight back|return booking] from {origin}", where={"leg": "return"}),
        Find("list_bookings", "my [return|return flight] from {origin} {day}", where={"leg": "return"}),
        Find("list_bookings", "my [next|very next] flight", where=_UPCOMING, lowest="day"),
        Find("list_bookings", "the last flight I took", where={"status": "flown"}, highest="day"),
        Find("list_bookings", "the {status} one to {destination}", where={"leg": "outbound"}, listed=True),
        Find("list_bookings", "the one back from {origin}", where={"leg": "return"}, listed=True),
    ],
    question="Which booking [do you mean|is it]?",
    called=["booking", "reservation", "flight", "trip", "which"],
)
CARD = Entity(
    "card",
    "The id of a saved card, not its number.",
    key="card_id",
    records=lambda state: state.cards,
    say="card {}",
    known=0,
    aliases=["last4"],
    recalled="[that card|that card|this card]",
    earlier="",
    found=[
        Find("list_cards", "my {brand} [ending in|ending|that ends in] {last4}"),
        Find("list_cards", "[the|my] card [ending in|ending] {last4}"),
        Find("list_cards", "my {brand}"),
        Find("list_cards", "my {label} [card|{brand}]"),
    ],
    question="Which card [should I use|do you mean]?",
    called=["card", "pay", "which"],
)
CABIN = Choice(
    "cabin",
    options={
        "economy": "[economy|economy|coach]",
        "premium economy": "premium economy",
        "business": "[business class|business class|business]",
    },
    question="Which cabin would you like?",
    called=["cabin", "class", "economy", "business"],
)
PLAN = Choice(
    "insurance plan",
    options={"basic": "basic", "comprehensive": "comprehensive"},
    question="[Would you like|Should it be] the basic plan or the comprehensive one?",
    called=["plan", "basic", "comprehensive", "cover", "polic", "type", "kind"],
)
STATUS = Choice(
    "booking status", options={"upcoming": "upcoming", "flown": "[past|previous]", "cancelled": "cancelled"}
)
CURRENCY = Choice(
    "currency",
    options={
        "USD": "US dollars",
        "EUR": "euros",
        "GBP": "[British pounds|pounds|pounds sterling]",
        "JPY": "[yen|Japanese yen]",
        "CAD": "Canadian dollars",
        "MXN": "[Mexican pesos|pesos]",
    },
)
FARE = Money("fare", draw=lambda c: 10 * c.rng.randint(8, 150), recalled="[that fare|that fare|that ticket price]")
FUNDS = Money("available balance")
PREMIUM = Money("insurance premium")
REFUND = Money("refund")
TOTAL = Money("invoice total")
BAG_FEE = Money("bag fee")
BUDGET = Money(
    "travel budget",
    "Dollars.",
    question="What should the [new |]budget be?",
    called=["how much", "amount", "budget", "limit"],
)
DISTANCE = Kind("distance")
CASE = Kind("support case")
SEAT = Kind(
    "seat",
    "A row and a letter from A to F, such as 23C.",
    question="Which seat would you like?",
    called=["seat", "row"],
)
MESSAGE = Text(
    "support message",
    "The user's own words.",
    question="What [should the message say|would you like to tell them]?",
    called=["message", "say", "tell", "ask", "issue", "problem", "question", "about"],
)
CARD_NUMBER = Kind(
    "card number",
    "The 16 digits, with or without spaces.",
    draw=lambda c: f"{c.rng.choice(('4000 0000 0000', '5555 5555 5555'))} {c.rng.randint(1000, 9999)}",
    question="What's the card number?",
    called=["number", "digits"],
)
EXPIRY = Kind(
    "expiry date",
    "The month and year, as MM/YY.",
    draw=lambda c: f"{c.rng.randint(1, 12):02}/{c.today.year % 100 + c.rng.randint(2, 5)}",
    question="When does the card expire?",
    called=["expir", "valid"],
)

Code = Annotated[str, AIRPORT]
FlightId = Annotated[str, FLIGHT]
BookingId = Annotated[str, BOOKING]
CardId = Annotated[str, CARD]
Cabin = Annotated[Literal["economy", "premium economy", "business"], CABIN]
Plan = Annotated[Literal["basic", "comprehensive"], PLAN]
Status = Annotated[Literal["upcoming", "flown", "cancelled"], STATUS]
Currency = Annotated[Literal["USD", "EUR", "GBP", "JPY", "CAD", "MXN"], CURRENCY]
Leg = Literal["outbound", "return"]
Fare = Annotated[float, FARE]
Funds = Annotated[float, FUNDS]
Premium = Annotated[float, PREMIUM]
Refund = Annotated[float, REFUND]
Total = Annotated[float, TOTAL]
BagFee = Annotated[float, BAG_FEE]
Budget = Annotated[float, BUDGET]
Charge = Annotated[float, Money("charge")]
Amount = Annotated[float, Kind("sum of money", show=grouped)]
Miles = Annotated[int, DISTANCE]
CaseId = Annotated[str, CASE]
Seat = Annotated[str, SEAT]
Message = Annotated[str, MESSAGE]
CardNumber = Annotated[str, CARD_NUMBER]
Expiry = Annotated[str, EXPIRY]
City = Annotated[str, Kind("city", "The name of a city or town.")]
When = Annotated[date, Day("departure date")]
Name = Annotated[str, Kind("full name", "As in the passport.", draw=lambda c: c.state.traveler.name)]
Born = Annotated[date, Day("birth date", draw=lambda c: c.state.traveler.born, say=bare_day)]
Passport = Annotated[str, Kind("passport number", draw=lambda c: c.state.traveler.passport)]
Username = Annotated[str, Kind("travel username", draw=lambda c: c.state.username)]
Password = Annotated[str, Kind("travel password", draw=lambda c: c.state.password, say='"{}"')]
