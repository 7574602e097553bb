"""What people ask of a travel agency, and what the assistant says back."""

from datetime import date

from turnsmith.api_codebase.travel import corpus
from turnsmith.api_codebase.travel import kinds as k
from turnsmith.api_codebase.travel import tools as t
from turnsmith.api_codebase.travel.state import MARKUP, ROWS, Agency, Booking, Card, Flight
from turnsmith.api_codebase.travel.tools import domain
from turnsmith.kit import AMOUNT, MILES, REFERENCE, SERIES, Draw, Fallback, If, Request, before

Context = Draw[Agency]
SHOPPING = ("search_flights", "get_flight", "get_fare", "book_flight")
ACCOUNT = "[my travel account|the travel site|my booking account]"


def away(c: Context) -> str:
    """The airport that the trip on sale goes to."""
    return c.state.flights[0].destination


def booked(c: Context, leg: k.Leg) -> list[Booking]:
    days = {flight.day for flight in c.state.flights}
    return [booking for booking in c.state.bookings if booking.day in days and booking.leg == leg]


def needs_return(c: Context) -> bool:
    return not booked(c, "return") and any(booking.status == "upcoming" for booking in booked(c, "outbound"))


def wanted(c: Context, flight: Flight) -> bool:
    """The way out is settled first, and then the way back."""
    return not booked(c, "outbound") if flight.origin == c.state.home else needs_return(c)


def flying_day(c: Context) -> date:
    return c.rng.choice([flight.day for flight in c.state.flights if flight.origin == c.args["origin"]])


def upcoming(_c: Context, booking: Booking) -> bool:
    return booking.status == "upcoming"


def flown(_c: Context, booking: Booking) -> bool:
    return booking.status == "flown"


def uninsured(c: Context, booking: Booking) -> bool:
    return upcoming(c, booking) and not booking.plan


def old(c: Context, booking: Booking) -> bool:
    """Whether it stands and was made before this conversation, so that the user may have forgotten its details."""
    return booking.status != "cancelled" and all(flight.day != booking.day for flight in c.state.flights)


def funded(_c: Context, card: Card) -> bool:
    return card.available > 500


def paying(c: Context, card: Card) -> bool:
    """Whoever has just added a card means to use it."""
    return card is c.state.cards[-1] if "register_card" in c.done else funded(c, card)


def short_card(c: Context) -> str | None:
    if {"get_card_balance", "register_card", "book_flight"} & set(c.done):
        return None
    return next((card.card_id for card in c.state.cards if not funded(c, card)), None)


def other_cabin(c: Context, higher: bool) -> k.Cabin | None:
    now = MARKUP[c.records["booking_id"].cabin]
    cabins = [cabin for cabin, markup in MARKUP.items() if (markup > now if higher else markup < now)]
    return c.rng.choice(cabins) if cabins else None


def local_currency(c: Context) -> str:
    return next(code for code, region in corpus.REGIONS.items() if c.state.city(away(c)) in region.towns)


def local_price(c: Context) -> int:
    return round(float(f"{c.rng.randint(60, 420) * c.state.rates[local_currency(c)]:.2g}"))


def town(c: Context) -> str:
    return c.rng.choice([place for airport in c.state.airports if airport.code == away(c) for place in airport.miles])


domain.topic(
    "trip",
    """
    [My cousin|An old roommate|My goddaughter|A close friend|My nephew] is [getting married|graduating|throwing a big party] abroad, and I [promised to be there|can't miss it|said I'd come].
    I [finally got|just got|managed to get] [some vacation approved|time off work|a few days free] and I'm [itching to get away|leaving the country|planning a getaway].
    [Work is sending me|I've been invited|I have to go] abroad for [a conference|a trade fair|a site visit|a workshop|a client meeting].
    I've been [putting off|dragging my feet on|procrastinating over] [sorting out|planning|arranging] [my next trip|this vacation|a visit to my in-laws] for [weeks|too long|ages].
    [We're having|There's going to be] a [family|college|class] reunion [abroad|outside the US], so I [need flights|have travel to arrange|should start planning].
    I [haven't had a real vacation|haven't gone anywhere just for fun|haven't taken a proper break] [in years|since last spring|in forever].
""",
)
domain.topic(
    "upcoming",
    """
    I've got [a lot of travel|several flights|a couple of trips] [coming up|ahead of me|on the calendar] and [want everything in order|a few loose ends to tie up|haven't checked a thing].
    I'm [going over|double-checking|tidying up|firming up] my [travel plans|itinerary|upcoming flights] [over lunch|while I have a minute|before things get busy].
    [My assistant|My sister|A coworker|My partner] [booked|arranged|set up] my flights, and I [never looked at the details|want to go through them myself|have a tweak or two].
    My [schedule|calendar|work plan] [keeps shifting|just got reshuffled|is a mess this month], so I'm [revisiting|looking over|rethinking] what I've booked.
    I [always get nervous|tend to fret|like to be organized] [before I fly|ahead of a trip|when there's travel coming].
""",
)
domain.topic(
    "expenses",
    """
    My [expense report|reimbursement form|travel claim] is [due tomorrow|overdue|due this week|holding up payroll].
    [Accounting|My bookkeeper|Our finance team|My manager] [is chasing me about|has questions about|wants the paperwork for] my [travel spending|flights|airfare].
    I'm [reconciling|going through|squaring up] my [card statements|travel receipts|airline charges] [for the quarter|for my taxes|at long last].
    I [spent more than I meant to|lost track of what I spent|may have overdone it] on [flights|travel|plane tickets] [lately|this year|these past months].
    It's [paperwork|admin|bookkeeping] day, and [travel costs are|my flight receipts are] [next on the pile|top of the list|all that's left].
""",
)
domain.topic(
    "wallet",
    """
    I'm [getting my travel account ready|putting my travel profile in order|checking my payment setup] [before I book anything else|ahead of a busy season|for the next trip].
    [Last time|On my last trip|A while back], a payment [failed at checkout|got stuck|bounced], and I [don't want a repeat|would like to avoid that|want to be prepared].
    I [haven't looked at|never check|have been ignoring] the [payment|billing|money] side of my travel account.
    [My partner and I are|We're|I'm] [working out|figuring out|planning] how to pay for [the next trip|this year's travel|a vacation].
    I'm trying to [be smarter|get more disciplined|stay organized] about [travel money|paying for flights|what I spend on trips].
""",
)

domain.share(AMOUNT, k.FARE, "[that fare|that ticket price]")
domain.share(AMOUNT, k.FUNDS, "[that card balance|that available balance]")
domain.share(AMOUNT, k.PREMIUM, "[that insurance premium|the price of that insurance]")
domain.share(AMOUNT, k.REFUND, "that refund")
domain.share(AMOUNT, k.TOTAL, "[that invoice total|the total of that invoice]")
domain.share(AMOUNT, k.BAG_FEE, "that bag fee")
domain.share(AMOUNT, k.BUDGET, "that travel budget")
domain.share(SERIES, k.FARE, "[those fares|the fares you've given me]")
domain.share(SERIES, k.TOTAL, "those invoice totals")
domain.share(SERIES, k.FUNDS, "those card balances")
domain.share(REFERENCE, k.BOOKING, "[that booking's reference|the reference for that booking]")
domain.share(REFERENCE, k.CASE, "that support case number")
domain.share(MILES, k.DISTANCE, "that distance to the airport")

DECLINED = Fallback(
    "card_id",
    short_card,
    "If [that card is declined|the payment doesn't go through|the charge bounces|that card comes up short], [use|try|switch to|put it on] {card_id}[| instead].",
    says="Your {card_id.brand} ending in {card_id.last4} was declined, so I used the other card.",
)
CHEAP_ENOUGH = If("get_fare", "fare", "below", "the [fare|ticket|price] is [under|below|less than] {}", says="The fare is {}, so I didn't book it.")  # fmt: skip
BOOKED = """
    [You're booked|You're all set|It's confirmed]: {origin} to {destination} on {day} at {departs}, {cabin}, seat {seat}. The fare was {fare} and your reference is {booking_id}.
    Booking {booking_id} [is confirmed|went through] for {fare}. You leave {origin} for {destination} on {day} at {departs}, in {cabin} seat {seat}.
"""
OPTIONS = "- {flight_id}, {airline}, leaves at {departs}, {fare}"
WHICH_CARD = "[book|reserve] {flight_id} in {cabin} [on|with|using] one of my [saved |]cards\n[get me|book] a {cabin} [seat|ticket] on {flight_id}"
SUPPORT = """
    [tell|message|write to] [the travel agency|travel support|the booking desk] about {booking_id}: {message}
    [send|pass] this [to travel support|to the agency's help desk|to the travel desk] [about|regarding] {booking_id}: {message}
    [contact|get in touch with|reach out to] [travel support|the travel agency] about {booking_id} and say {message}
    [open|start|raise] a case with [the travel agency|travel support] for {booking_id}, [saying|with the message|worded as] {message}
    formal: [convey|forward|submit] the following to the travel agency [concerning|in respect of] {booking_id}: {message}
"""
UNSAID = "[contact|message|write to] [travel support|the travel agency] about {booking_id}\nI have a [note|message|question] for travel support about {booking_id}."
OPENED = "[I've sent that to support|Support has your message|Your message is with the support desk]. The case number is {case_id}."

domain.add(
    Request(
        t.travel_sign_in, topics=["upcoming", "expenses", "wallet"], when=lambda c: not c.state.signed_in,
        asks=f"""
            [sign|log] me [in to|into] {ACCOUNT} as {{username}} with [the |]password {{password}}
            get me into {ACCOUNT} [using|with] the username {{username}} and the password {{password}}
            On the travel site I'm {{username}}, and my password is {{password}}. [Sign me in|Log me in].
            terse: Travel login {{username}}, password {{password}}. Sign in.
        """,
        offer="""
            [If the travel site wants a login|In case my session has lapsed|If you get asked to sign in], [I go by|the username is|it's] {username} with the password {password}.
            [For the travel account|To get into the travel site], use {username} and [the |]password {password}.
        """,
        says="You're [signed|logged] in to your travel account.",
    ),
    Request(
        t.travel_sign_out, topics=["upcoming", "expenses", "wallet"], last=True, weight=1.5, when=lambda c: c.state.signed_in and len(c.done) > 1,
        asks=f"[sign|log] me out of {ACCOUNT}\n[end|close] my session on the travel site\nI'm [finished|done] with the travel account, so [sign|log] me out.\nterse: Travel account: sign out.",
        why="[This is a library computer|The kids use this tablet too|I don't like leaving my cards exposed|I'm on public wifi].",
        says="You're [signed|logged] out of your travel account.",
    ),
    Request(
        t.travel_session, topics=["upcoming", "wallet"], weight=0.4, when=lambda c: not c.done, shows="signed_in",
        asks=f"whether I'm [still |already |][signed|logged] in to {ACCOUNT}\nAm I [signed|logged] in [to|on] the travel site[| right now]?\nIs my travel session still [active|open|good]?\nthe sign-in status of my travel account",
        says=lambda result: "Yes, you're signed in." if result["signed_in"] else "No, you're not signed in right now.",
    ),
    Request(
        t.verify_traveler, topics=["wallet", "trip"], weight=1.5, when=lambda c: not c.state.traveler.verified,
        asks="""
            [verify|confirm] my identity [for travel|as a traveler]: {name}, born {born}, passport {passport}
            [run|complete|do] the traveler [ID|identity] check with my name {name}, birth date {born} and passport number {passport}
            I'm {name}, I was born on {born}, and my passport number is {passport}. [Get me verified|Verify me] [to fly|as a traveler].
            terse: Verify traveler: {name}, DOB {born}, passport {passport}.
        """,
        why="[The site keeps nagging me about my ID|I never finished setting up my profile|I just renewed my passport|Apparently I can't book until I'm verified].",
        offer="""
            [I haven't been verified yet|The ID check is still to do|You'll need to verify me first]: {name}, born {born}, passport {passport}.
            For the [identity|ID|traveler] check, I'm {name}, [date of birth|born] {born}, passport [number |]{passport}.
        """,
        says="[Your identity is verified|Those details match, so you're verified].",
    ),
    Request(
        t.list_airports, topics=["trip"], weight=0.6, shows="airports.code", when=lambda c: not c.done,
        asks="""
            which airports [you cover|I can book flights for|the travel site serves]
            [list|show me|name] [all the|the] airports [you can search|you sell flights for|on offer]
            What airports [can I choose from|do you have flights for|are in your system]?
            a list of the airports [you serve|I can pick from]
        """,
        each="{name} ({code}) in {city}", says="[I can search|We cover] {airports}.",
    ),
    Request(
        t.find_nearest_airport, topics=["trip"], weight=1.5, answer="code", draw={"city": town}, when=before("find_nearest_airport", "list_airports", *SHOPPING),
        asks="""
            [which|what] airport is [closest|nearest] to {city}
            Where [do I|would I|should I] fly into [for|to get to|to visit] {city}?
            the [nearest|closest] airport to {city}
            I'll be [staying in|based in|heading to] {city}. What's the [nearest|closest] airport?
            terse: [Nearest|Closest] airport to {city}?
            expert: What's the code of the airport [serving|nearest] {city}?
        """,
        says="[The nearest is|The closest one is|You'd fly into] {name} ({code}).",
        notes={"news": "[Looks like|Turns out] the airport for {city} is {name}[. Know it?|, in case you're picking me up]"},
    ),
    Request(
        t.find_nearest_airport, topics=["trip"], weight=0.6, answer="miles_away", draw={"city": town}, when=before("find_nearest_airport", *SHOPPING),
        asks="""
            how many miles {city} is from [the nearest|its closest] airport
            How [far|many miles] is it from {city} to the [nearest|closest] airport?
            the distance [in miles |]between {city} and [its|the] nearest airport
            [work out|look up] how far the closest airport is from {city}
        """,
        why="[I'm deciding between a taxi and a rental car|I hate long transfers|I'll have a lot of luggage].",
        says="{name} ({code}) is {miles_away} miles away.",
    ),
    Request(
        t.search_flights, topics=["trip"], weight=7, answer="flights.flight_id", when=before(*SHOPPING),
        draw={"origin": lambda c: c.state.home, "destination": away, "day": flying_day},
        asks="""
            [find|show] me [flights|the flights|what's flying] from {origin} to {destination} {day}
            [search|look|check] for [flights|a flight|departures] {day} from {origin} to {destination}
            which flights [go|run|there are] from {origin} to {destination} {day}
            I [want|need|am hoping] to fly from {origin} to {destination} {day}. [What are my options|Which flights are there|What's available]?
            [a list of|the available|the scheduled] flights from {origin} to {destination} {day}
            terse: Flights, {origin} to {destination}, {day}.
            chatty: Suppose I [skip town|make my escape|set off] {day}, going from {origin} to {destination}. Which flights could I take?
            expert: What's the [availability|flight schedule] from {origin} to {destination} {day}?
        """,
        again="[And if I left|What if I went|What's there if I fly out|How about leaving] {day} instead?",
        each=OPTIONS, says="[These are the flights|Here's what's flying|Your options] on {day}, with economy fares: {flights}",
        notes={"news": "[There are flights|Found some flights|We could fly] to {destination.city} on {day}. [Does that date work?|Want to come?|Any objections?]", "post": "[Eyeing|Browsing|Comparing] flights to {destination.city}. [Tips welcome!|What shouldn't I miss?|Where should I eat?]"},
    ),
    Request(
        t.search_flights, topics=["trip"], weight=5, answer="flights.flight_id", when=needs_return,
        draw={"origin": away, "destination": lambda c: c.state.home, "day": flying_day},
        asks="""
            [find|show] me [return flights|the flights back|a way home] from {origin} to {destination} {day}
            which flights [come back|return|head home] from {origin} to {destination} {day}
            I'll [be coming home|head back|need to return] {day}. [What flies|Which flights go] from {origin} to {destination}?
            the [return options|flights home] from {origin} to {destination} {day}
            terse: Return flights, {origin} to {destination}, {day}.
        """,
        why="[I can't stay forever, sadly|That leaves the trip home|Someone has to get back and feed the cat].",
        each=OPTIONS, says="[Coming back|For the return] on {day}, with economy fares: {flights}",
    ),
    Request(
        t.get_fare, topics=["trip"], weight=3, answer="fare", only={"flight_id": wanted},
        asks="""
            [what|how much] a {cabin} [seat|ticket] [costs|would cost|goes for] on {flight_id}
            How much [is|would I pay for] {cabin} on {flight_id}?
            the {cabin} [fare|price] [for|on] {flight_id}
            [price|quote me] a {cabin} [ticket|seat] on {flight_id}
            What would [it|{flight_id}] [cost|run me|come to] in {cabin}?
            terse: Fare in {cabin} for {flight_id}?
            chatty: Just so I know what I'm in for, what's the damage for {cabin} on {flight_id}?
        """,
        again="[And|What about|How about] in {cabin}?",
        says="A seat in {cabin} on {airline} flight {flight_id} [is|costs|comes to] {fare}.",
        notes={
            "news": "{airline} [wants|is asking|charges] {fare} for {cabin} to {to_city}. [Reasonable?|Should I grab it?|Can we swing that?]",
            "post": "{fare} to {to_city} in {cabin}. [Book now or wait?|Is that a deal these days?|Talk me out of it.]",
            "trouble": "Fare [mismatch|discrepancy] on {flight_id} | I was quoted {fare} for {cabin}, but [the airline's own site|the app|an email offer] shows [less|another price].",
        },
    ),
    Request(
        t.get_flight, topics=["trip"], weight=1, answer="bag_fee", only={"flight_id": wanted},
        asks="""
            what [a checked bag|checking a suitcase|one checked bag] costs on {flight_id}
            How much [extra |]is it to check a [bag|suitcase] on {flight_id}?
            the [checked bag|baggage|luggage] fee [for|on] {flight_id}
            terse: Bag fee on {flight_id}?
        """,
        why="[I never manage to pack light|I'm bringing a pile of gifts|The extras always catch me out|A carry-on won't be enough].",
        says="A checked bag [is|costs] {bag_fee} on {airline} flight {flight_id}.",
        notes={"news": "[Pack light|Heads up], {airline} charges {bag_fee} a bag", "post": "{bag_fee} to check one bag on {airline}. [Time to learn to pack light.|Is that normal now?]"},
    ),
    Request(
        t.get_flight, topics=["trip"], weight=0.7, answer="departs", only={"flight_id": wanted}, when=before("search_flights"),
        asks="what time {flight_id} [leaves|takes off]\nWhat time [does|would] {flight_id} [leave|take off]?\nthe [takeoff|scheduled] time [of|for] {flight_id}\nterse: Takeoff time for {flight_id}?",
        says="{airline} flight {flight_id} [leaves|takes off] at {departs}.",
    ),
    Request(
        t.book_flight, topics=["trip", "wallet"], weight=6,
        when=lambda c: not booked(c, "outbound") and before("get_invoice", "get_booking", "contact_travel_support", "cancel_booking")(c),
        only={"flight_id": wanted, "card_id": paying},
        asks="""
            [book|reserve] {flight_id} in {cabin}, [paying with|charged to|billed to] {card_id}
            [get me|buy me|grab me|book] a {cabin} [seat|ticket] on {flight_id} [with|using] {card_id}
            use {card_id} to [book|buy|reserve] a {cabin} [ticket|seat] on {flight_id}
            [I'll take|I want|I'm going with] {flight_id} in {cabin}. [Charge|Book it on|Put it on] {card_id}.
            put me on {flight_id} in {cabin} and [charge|bill] {card_id}
            [book|reserve] it in {cabin} with {card_id}
            terse: Book {flight_id}, {cabin}, on {card_id}.
            expert: issue a {cabin} ticket for {flight_id} against {card_id}
            formal: [make a reservation|secure a seat] in {cabin} on {flight_id}, payable with {card_id}
        """,
        why="[Prices only go up from here|I'd better commit before I chicken out|I hear seats are going fast|The hotel is already paid for|My dates are finally firm].",
        gaps={"card_id": WHICH_CARD}, ifs=[CHEAP_ENOUGH], fallback=DECLINED, says=BOOKED,
        notes={
            "news": "[Booked!|It's official.|Got my ticket.] [I fly|I'm off] to {destination} on {day}[ at {departs}|]\n[I'll be away from|Don't count on me after] {day}, [flying|heading] to {destination}",
            "post": "{destination}, here I come! [Send me your recommendations.|Counting the days.|Who knows a good place for dinner?]\n[Just booked|Got a ticket for] {destination}. [No turning back now.|Let the packing begin.]",
            "trouble": "[No e-ticket|Missing confirmation] for {booking_id} | I paid {fare} for a flight to {destination} and [no email has come|have nothing to show for it|can't find the ticket].",
        },
    ),
    Request(
        t.book_flight, topics=["trip"], weight=6, when=needs_return,
        only={"flight_id": wanted, "card_id": paying},
        asks="""
            [book|reserve] {flight_id} [as my return|for the way back|for the trip home], in {cabin}, [with|on] {card_id}
            [bring me home|get me back|fly me home] in {cabin} on {flight_id}, [paying with|charged to] {card_id}
            For the [return|way home], I'll take {flight_id} in {cabin}. [Use|Charge|Pay with] {card_id}.
            terse: Book the return: {flight_id}, {cabin}, on {card_id}.
        """,
        ifs=[CHEAP_ENOUGH], says=BOOKED,
        notes={"news": "[I'm flying back|I head home] from {origin} on {day}[, leaving at {departs}|. Dinner that week?|. Could you pick me up?]", "trouble": "Link my two bookings | {booking_id} is my return from {origin}, and [I'd like both legs on one itinerary|it should appear with the outbound flight]."},
    ),
    Request(
        t.list_bookings, topics=["upcoming", "expenses"], weight=2, shows="bookings.booking_id", when=lambda c: set(c.done) <= {"travel_sign_in", "travel_session"},
        asks="""
            [list|show me|pull up|bring up] [all my bookings|my flight bookings|every flight I've booked|my reservations]
            What [bookings|flights|reservations] are on my [travel |]account[|, past and future]?
            [a rundown|an overview|the full list] of my [bookings|flights|reservations]
            which [flights|bookings] I have on [file|record]
            terse: All bookings.
        """,
        each="- {booking_id}: {origin} to {destination} on {day} ({status})", says="[Here are your bookings|This is what's on your account]: {bookings}",
    ),
    Request(
        t.get_booking, topics=["upcoming"], weight=2, answer="departs", only={"booking_id": upcoming},
        asks="""
            what time I [take off|leave|depart] on {booking_id}
            What's the [departure|takeoff] time [for|on] {booking_id}?
            the [departure|takeoff] time [for|on] {booking_id}
            [remind me|look up] what time the plane [leaves|goes] for {booking_id}
            terse: Departure time, {booking_id}?
        """,
        why="[I need to arrange a ride to the airport|The dog sitter is asking|I'm blocking out my calendar|I once missed a plane by ten minutes].",
        again="[And|What about|How about] {booking_id}?",
        says="You [leave|take off from] {origin} at {departs} on {day}.",
        notes={"news": "My flight [out of|from] {origin} is at {departs} on {day}[. Any chance of a ride?|, so plan around that|, FYI]", "trouble": "Departure time on {booking_id} | The site says {departs}, but [my calendar invite|the airline's text|my printout] says otherwise."},
    ),
    Request(
        t.get_booking, topics=["upcoming"], weight=1.5, answer="seat", only={"booking_id": upcoming}, when=before("change_seat"),
        asks="""
            [which|what] seat I [have|was given|ended up with] on {booking_id}
            [Which seat am I in|What's my seat number|What seat did I get] [on|for] {booking_id}?
            my seat [number|assignment] [for|on] {booking_id}
            terse: Seat on {booking_id}?
        """,
        again="[And|What about] on {booking_id}?",
        says="You're in seat {seat} from {origin} to {destination}.",
        notes={"news": "I'm in {seat} on the flight to {destination}[. See if you can sit nearby.|, if you want to pick a seat close by]"},
    ),
    Request(
        t.get_booking, topics=["expenses"], weight=1.5, answer="fare", only={"booking_id": old}, when=before("change_cabin"),
        asks="""
            what [fare I paid|the fare was|the ticket alone cost] [for|on] {booking_id}
            How much was the [fare|airfare|ticket] [for|on] {booking_id}?
            the [fare|ticket price] [I paid |]for {booking_id}
            terse: Fare paid on {booking_id}?
        """,
        again="[And|What about|How about] {booking_id}?",
        says="The fare from {origin} to {destination} was {fare}.",
        notes={"news": "The {origin} to {destination} ticket [was|cost] {fare}[, for the spreadsheet|, since you asked]", "trouble": "Fare [query|dispute] on {booking_id} | I was charged {fare}, [which is more than I remember agreeing to|and my statement shows a different figure]."},
    ),
    Request(
        t.change_cabin, topics=["upcoming"], weight=2.5, when=before("change_seat", "change_cabin", "buy_insurance", "quote_insurance"), reverses=["book_flight"],
        only={"booking_id": lambda c, booking: upcoming(c, booking) and booking.cabin != "business"}, draw={"cabin": lambda c: other_cabin(c, True)},
        asks="""
            [upgrade|bump up|move|switch] {booking_id} to {cabin}
            [upgrade me|move me up|bump me up] to {cabin}[ on {booking_id}| for {booking_id}|]
            I'd [like|love] to fly {cabin} on {booking_id}. [Make the change|Upgrade me][, whatever the difference is|, and I'll pay the difference].
            terse: Upgrade {booking_id} to {cabin}.
            expert: reissue {booking_id} in {cabin}
        """,
        why="[My back can't take a cramped seat|I have to work as soon as I land|I've earned a treat|My knees need the legroom|I'd like to get some sleep on board].",
        again="[Do the same for|Same upgrade on|Likewise for] {booking_id}.",
        gaps={"cabin": "[move|switch] {booking_id} to [a different|another] cabin\nI'd like to change [cabins|the travel class] on {booking_id}."},
        says="You're now in {cabin} to {destination}, seat {seat}. [I charged the {charged} difference|That cost {charged} more], making the fare {fare}.",
        notes={
            "news": "[Upgraded|Treated myself] to {cabin} for the flight to {destination}. [Don't judge.|Only {charged} more.|Worth it, I hope.]",
            "post": "Flying {cabin} to {destination}. [Legroom at last!|I may never go back.|No regrets.]",
            "trouble": "Upgrade receipt for {booking_id} | I paid {charged} to move to {cabin} and need [a separate receipt|that itemized] for [my employer|my records].",
        },
    ),
    Request(
        t.change_cabin, topics=["upcoming", "expenses"], weight=1.5, when=before("change_seat", "change_cabin", "buy_insurance", "quote_insurance"),
        only={"booking_id": lambda c, booking: upcoming(c, booking) and old(c, booking) and booking.cabin != "economy"}, draw={"cabin": lambda c: other_cabin(c, False)},
        asks="""
            [downgrade|drop|change] {booking_id} to {cabin}
            move me down to {cabin} on {booking_id}
            I can [live with|make do with|manage in] {cabin} on {booking_id}, so [switch me|downgrade it].
            terse: Downgrade {booking_id} to {cabin}.
        """,
        why="[Company policy has tightened|I'd rather spend the money on the hotel|I need to trim some costs|The fancy seat was a moment of weakness].",
        says="You're now in {cabin} to {destination}, seat {seat}. The fare drops to {fare}, and {refunded} goes back to your card.",
        notes={"news": "[Switched|Moved down] to {cabin} for the flight to {destination} and saved {refunded}"},
    ),
    Request(
        t.change_seat, topics=["upcoming"], weight=2.5, only={"booking_id": upcoming},
        draw={"seat": lambda c: f"{c.rng.choice(ROWS[c.records['booking_id'].cabin])}{c.rng.choice('ACDF')}"},
        asks="""
            [change|switch|swap] my seat [on {booking_id} |]to {seat}
            [put me in|move me to|give me] seat {seat}[ on {booking_id}| for {booking_id}|]
            I'd [rather|prefer to] sit in {seat} on {booking_id}. [Move me there|Make the switch].
            Can I have seat {seat} [on|for] {booking_id}?
            terse: Seat {seat} on {booking_id}.
            expert: reseat me in {seat} on {booking_id}
        """,
        why="[I've been studying the seat map|I'm picky about where I sit|A friend is on the same plane|I have a lucky row].",
        gaps={"seat": "[change|switch] my seat on {booking_id}\nI'd like [a different|another] seat on {booking_id}."},
        says="[You're now in|I've moved you to|You have] seat {seat} [for the flight|from {origin}] to {destination}.",
        notes={"news": "[Moved to|Grabbed|I'm now in] seat {seat} for the flight to {destination}", "trouble": "Boarding pass for {booking_id} | I moved to seat {seat}, but [the airline app|my wallet pass] still shows the old one."},
    ),
    Request(
        t.cancel_booking, topics=["upcoming"], weight=2, dismisses=True, when=before("buy_insurance", "change_seat", "change_cabin", "contact_travel_support"), reverses=["book_flight"],
        only={"booking_id": lambda c, booking: upcoming(c, booking) and (old(c, booking) or not booked(c, "return"))},
        asks="""
            [cancel|call off|scrap] {booking_id}
            cancel {booking_id} and [refund my card|get me whatever refund I'm due]
            I [won't be using|can't make|no longer need] {booking_id}[| after all]. [Cancel it|Please cancel it].
            I [have|need] to [cancel|back out of|give up] {booking_id}.
            expert: [cancel|release] {booking_id} and process the refund
        """,
        why="[Something has come up at work|The dates no longer suit me|A family matter needs my attention|My doctor says no flying for a while|The whole plan has fallen through].",
        again="[Cancel|Also cancel|And scrap] {booking_id} [too|as well].",
        gaps={"booking_id": "cancel one of my [upcoming flights|bookings|reservations]\nThere's a [flight|booking] I [have to|need to] cancel."},
        says="Booking {booking_id}, {origin} to {destination}, is cancelled. {refund} [goes back to|will be refunded to] your card.",
        notes={
            "news": "[Had to cancel|I've called off] my {day} flight to {destination}. [Will explain later.|Sorry about that.|Let's find another date.]",
            "post": "[Cancelled|Had to drop] my flight to {destination}. [Plans change.|Another time.|At least I got {refund} back.]",
            "trouble": "Refund for {booking_id} | I cancelled today and am owed {refund}. [When will it reach my card?|Please confirm it has been issued.]",
        },
    ),
    Request(
        t.quote_insurance, topics=["upcoming"], weight=1.5, answer="premium", only={"booking_id": uninsured}, when=before("buy_insurance"),
        asks="""
            [what|how much] {plan} [insurance|coverage|travel insurance] would cost for {booking_id}
            How much [is|would I pay for] {plan} [travel insurance|insurance|coverage][ on {booking_id}| for {booking_id}|]?
            a quote for {plan} [insurance|coverage] on {booking_id}
            [quote|price] the {plan} insurance plan for {booking_id}
            terse: Cost of {plan} insurance on {booking_id}?
        """,
        again="[And|What about|How about] the {plan} plan?",
        says="The {plan} plan [would cost|comes to|is] {premium} for the flight to {destination}.",
        notes={"news": "[Insuring|Covering] the flight to {destination} would be {premium}. [Worth it?|Do you usually bother?]"},
    ),
    Request(
        t.buy_insurance, topics=["upcoming"], weight=2.5, only={"booking_id": uninsured},
        asks="""
            [add|buy|get me|take out] {plan} [travel insurance|insurance|coverage] [for|on] {booking_id}
            [insure|cover|protect] {booking_id} with the {plan} [plan|policy]
            insure it [with|under] the {plan} [plan|policy]
            I [want|would like|will take] the {plan} insurance [plan |]for {booking_id}.
            terse: Insure {booking_id}, {plan} plan.
            formal: [arrange|purchase] a {plan} insurance policy for {booking_id}
        """,
        why="[I got burned by a cancellation once|Better safe than sorry|The weather has been unpredictable|Everyone at the office is getting sick|My luck with travel is terrible].",
        again="[Same plan for|Get the same cover for|Do the same for] {booking_id}.",
        gaps={"plan": "[add|buy] [travel insurance|an insurance plan] for {booking_id}\nI'd like {booking_id} insured."},
        ifs=[If("quote_insurance", "premium", "below", "the [premium|policy] [is|comes in] under {}", says="The premium is {}, so I didn't buy it.")],
        says="Your flight to {destination} [now has|is covered by] the {plan} plan. [The premium was|I charged your card] {premium}.",
        notes={
            "news": "[Got|Took out] {plan} insurance for the flight to {destination}[, so you can stop worrying|. Only {premium}.]",
            "post": "[Insured|Bought cover for] my flight to {destination}. [Now nothing will go wrong, naturally.|Is this what growing up feels like?]",
            "trouble": "Policy documents for {booking_id} | I paid {premium} for the {plan} plan and [haven't received the certificate|can't find the terms anywhere].",
        },
    ),
    Request(
        t.get_invoice, topics=["expenses"], weight=2.5, answer="total", only={"booking_id": lambda c, booking: booking.status != "cancelled"},
        asks="""
            what the invoice for {booking_id} [comes to|totals|adds up to]
            How much was I [billed|invoiced] [in total|altogether|all in] for {booking_id}?
            the [invoice total|total billed|invoiced amount] [for|on] {booking_id}
            [pull|open|look at] the invoice for {booking_id} and [give|read] me the total
            terse: Invoice total, {booking_id}?
        """,
        again="[And|What about|How about] [for |]{booking_id}?",
        says="The invoice for {origin} to {destination} [totals|comes to] {total}.",
        notes={
            "news": "[Please reimburse|I'm claiming|Put me down for] {total} for the {day} flight to {destination}",
            "trouble": "[Reissue|Correct] invoice {invoice_number} | The {total} invoice needs [my company's name|our tax ID|a different billing address] on it.",
        },
    ),
    Request(
        t.get_invoice, topics=["expenses"], weight=1.5, answer="invoice_number", only={"booking_id": lambda c, booking: booking.status != "cancelled"},
        asks="""
            the invoice number [for|on] {booking_id}
            [What's|What is] the number [of|on] the invoice for {booking_id}?
            which invoice number [goes with|was issued for|belongs to] {booking_id}
            terse: Invoice number, {booking_id}?
        """,
        why="[The claim form has a box I can't fill in|Accounting won't pay without a reference|I file everything by number].",
        again="[And|What about] [for |]{booking_id}?",
        says="[That's invoice|The invoice number is] {invoice_number}.",
        notes={"news": "The invoice for my flight to {destination} is {invoice_number}[, for your files|. Need anything else?]", "trouble": "Copy of {invoice_number} | [Please send|I need] a [PDF|stamped copy] of this invoice for [an audit|my expense claim]."},
    ),
    Request(
        t.get_invoice, topics=["expenses"], answer="card_last4", only={"booking_id": old},
        asks="""
            the last four digits of the card [that paid for|charged for|I used for] {booking_id}
            Which card [did I use|was charged] for {booking_id}? [The last four digits will do|I need the last four digits].
            terse: Last four of the card used for {booking_id}?
        """,
        says="[It went on|That was charged to] your {card_brand} ending in {card_last4}.",
    ),
    Request(
        t.contact_travel_support, topics=["upcoming"], weight=1.5, only={"booking_id": upcoming}, when=before("contact_travel_support"),
        draw={"message": lambda c: c.text(corpus.BEFORE_FLYING)}, asks=SUPPORT, gaps={"message": UNSAID}, says=OPENED,
        notes={"news": "I've written to the travel agency about the flight to {booking_id.destination}. [The case is|Our reference is] {case_id}."},
    ),
    Request(
        t.contact_travel_support, topics=["expenses"], weight=1.2, only={"booking_id": flown}, when=before("contact_travel_support"),
        draw={"message": lambda c: c.text(corpus.AFTER_FLYING)}, asks=SUPPORT, gaps={"message": UNSAID}, says=OPENED,
        notes={"news": "[Finally|I've] chased the agency about that flight to {booking_id.destination}, case {case_id}", "trouble": "[Escalate|Follow up on] case {case_id} | I wrote in about booking {booking_id} and [would like someone to follow it up|want to know who is handling it]."},
    ),
    Request(
        t.list_cards, topics=["wallet", "expenses"], weight=1.5, answer="cards.last4", when=before("get_card_balance", "register_card", "remove_card", "book_flight"),
        asks="""
            which cards [I have saved|are registered|are stored] [for travel|on my travel account], with their last four digits
            [list|show me|read out] my saved [payment |]cards [and the digits they end in|by their last four digits]
            What cards [can I pay with|have I saved|do you have for me], and what do they end in?
            the last four digits of [each card|every card] [on my travel account|I've saved]
        """,
        each="a {label} {brand} ending in {last4}", says="[You have|On file, there's] {cards}.",
    ),
    Request(
        t.get_card_balance, topics=["wallet", "expenses"], weight=2.5, answer="available", only={"card_id": lambda c, card: card.label},
        asks="""
            how much [I can still spend|is available|room there is|credit is left] on {card_id}
            [What's|What is] the available [balance|credit] on {card_id}[| now]?
            the available [balance|funds|credit] on {card_id}
            How much [more can I put|have I got left to spend] on {card_id}?
            terse: Available on {card_id}?
            expert: What's the headroom on {card_id}, in dollars?
        """,
        again="[And|What about|How about] [on |]{card_id}?",
        says="Your {brand} ending in {last4} has {available} [available|left to spend].",
        notes={"news": "[There's|We've got] {available} left on the {label} {brand}[, just so you know| as of today]", "trouble": "Balance on card {last4} | The travel site shows {available} available, [but my bank disagrees|which seems out of date]."},
    ),
    Request(
        t.register_card, topics=["wallet"], weight=2, when=before("book_flight"),
        asks="""
            [add|save] [a new card|this card|another card] to my travel account: {number}, [expiring|expires|valid through] {expires}
            [register|save|store] card [number |]{number} with [the expiry date|an expiration of] {expires}
            I [have|just got] a new card, {number}, [good through|which expires] {expires}. [Put it on file|Save it for my bookings].
            terse: Add card {number}, exp {expires}.
        """,
        why="[I've switched banks|I signed up for one that earns miles|I want a backup way to pay|I found one with no foreign transaction fees].",
        gaps={"number": "[add|save] my new card, the one that expires {expires}, to my travel account", "expires": "[add|save] card [number |]{number} to my travel account"},
        says="[I've saved|I added] your {brand} ending in {last4}.",
        notes={"news": "The new {brand} ending in {last4} is on the travel account[ now|, so use that for flights]"},
    ),
    Request(
        t.remove_card, topics=["wallet"], weight=1.2, dismisses=True,
        only={"card_id": lambda c, card: card.label and all(booking.card_id != card.card_id for booking in c.state.bookings)},
        asks="""
            [remove|delete|drop] {card_id} from my [travel account|saved cards|payment methods]
            take {card_id} off [my travel account|the travel site]
            I [don't use|won't be using] {card_id} for travel anymore, so [remove|delete] it.
            terse: Remove {card_id}.
        """,
        why="[I'm closing an account at the bank|I have too many cards saved|I keep picking the wrong one at checkout].",
        gaps={"card_id": "[remove|delete] one of my saved cards"},
        says="Your {brand} ending in {last4} [has been removed|is no longer on file].",
        notes={"news": "[I took|I've taken] the {brand} ending in {last4} off the travel account"},
    ),
    Request(
        t.get_travel_budget, topics=["wallet", "expenses", "trip"], answer="budget", when=before("set_travel_budget", "book_flight"),
        asks="""
            what my travel budget is [set to|at the moment|these days]
            [What's|How high is] the [spending limit|fare cap|budget] on my travel account?
            my [current |]travel budget
            How much [am I allowed to|does my budget let me] spend on [one ticket|a single fare]?
            terse: Current travel budget?
        """,
        says="Your travel budget is {budget} [per fare|for any one fare].",
        notes={"news": "[FYI|For reference], the travel budget is {budget} a ticket"},
    ),
    Request(
        t.set_travel_budget, topics=["wallet", "expenses"], weight=1.5, when=before("book_flight"),
        draw={"budget": lambda c: c.state.budget + 50 * c.rng.choice((-1, 1)) * c.rng.randint(2, 8)},
        asks="""
            [set|change|update|adjust] my travel budget to {budget}
            cap my [fares|airfares|flight spending] at {budget} [a ticket|per ticket|per booking]
            make {budget} [my new travel budget|the budget on my travel account]
            From now on, no [single fare|one ticket] should cost more than {budget}. [Update|Change] my budget.
            terse: Set travel budget to {budget}.
        """,
        why="[We've redone the household numbers|My employer changed its travel policy|The old figure is out of date|I've had a hard look at my finances].",
        gaps={"budget": "[change|update|adjust] my travel budget\nI need a [new|different] spending limit on my travel account."},
        says="Your travel budget is now {budget} [per fare|for any one fare].",
        notes={"news": "[I've set|Changed] the travel budget to {budget} a ticket[. Shout if that's a problem.|, as discussed]", "post": "New rule: no plane ticket over {budget}. [Hold me to it.|Let's see how long that lasts.]"},
    ),
    Request(
        t.convert_currency, weight=1.2, answer="converted", fixed={"source": "USD"}, when=before("convert_currency"),
        kinds={"amount": k.FARE}, draw={"target": local_currency},
        asks="""
            what {amount} [is|comes to|works out to] in {target}
            [convert|turn] {amount} into {target}
            How much is {amount} in {target}[| at today's rate]?
            the equivalent of {amount} in {target}
        """,
        why="[A relative overseas offered to chip in|The office that reimburses me doesn't use our currency|A friend abroad wants to compare prices].",
        says="{amount} [is|comes to] {converted} {currency} at today's rate.",
    ),
    Request(
        t.convert_currency, topics=["trip", "expenses"], weight=0.7, answer="converted", fixed={"target": "USD"},
        draw={"amount": local_price, "source": local_currency}, when=lambda c: c.done and "convert_currency" not in c.done,
        asks="""
            what {amount} {source} [is|comes to|works out to] in US dollars
            [convert|change] {amount} {source} [to|into] [US dollars|USD]
            [A hotel room|A rental car|A rail pass|A guided tour] is [listed|priced] at {amount} {source}. [What's that|How much is that] in US dollars?
            terse: {amount} {source} in USD?
        """,
        says="{amount} {source} [is|comes to] {converted} US dollars at today's rate.",
    ),
)  # fmt: skip
