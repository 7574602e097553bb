"""What passengers ask of an airline's desk, and what the agent says back."""

from datetime import date, timedelta
from typing import Any

from turnsmith.api_codebase.airline import kinds as k
from turnsmith.api_codebase.airline import tools as t
from turnsmith.api_codebase.airline.state import FREE_BY_CABIN, Airline, Reservation
from turnsmith.api_codebase.airline.tools import domain
from turnsmith.kit import Day, Draw, Find, Request, before

Context = Draw[Airline]
CODE = "reservation_code"
ALL_UPCOMING = {
    CODE: Find("list_reservations", "all [of |]my upcoming [reservations|trips|bookings]", where=k.UPCOMING)
}
SHIFTS = {-1: "[the day before|one day earlier]", 0: "the same day", 1: "[the next day|the following day]"}


def own(c: Context, trip: Reservation) -> bool:
    return trip.member_number == c.state.customer.member_number


def ahead(c: Context, trip: Reservation) -> bool:
    """Whether it is the user's own trip, and still going to happen."""
    return own(c, trip) and trip.status == "upcoming" and trip.flight_status != "cancelled"


def settled(c: Context, trip: Reservation) -> bool:
    """Whether it is ahead, and was not booked a minute ago."""
    return ahead(c, trip) and trip.booked_on < c.today


def cancellable(c: Context, trip: Reservation) -> bool:
    return own(c, trip) and trip.status == "upcoming" and trip.booked_on < c.today


def flown(c: Context, trip: Reservation) -> bool:
    return own(c, trip) and trip.status == "flown"


def anothers(c: Context, trip: Reservation) -> bool:
    return not own(c, trip)


def reason(c: Context) -> str:
    if c.records[CODE].flight_status == "cancelled":
        return "airline_cancelled"
    return c.rng.choice(("change_of_plans", "change_of_plans", "illness", "illness", "jury_duty"))


def other_flight(c: Context) -> str:
    trip = c.records[CODE]
    return c.rng.choice([f.flight_number for f in c.state.route(trip) if f.flight_number != trip.flight_number])


def cabin_by(direction: int) -> Any:
    """Draws a cabin above or below the reservation's own."""

    def draw(c: Context) -> str | None:
        now = FREE_BY_CABIN[c.records[CODE].cabin]
        cabins = [cabin for cabin, rank in FREE_BY_CABIN.items() if (rank - now) * direction > 0]
        return c.rng.choice(cabins) if cabins else None

    return draw


def free_day(c: Context) -> bool:
    """Whether the user has no other trip on the day."""
    others = (trip for trip in c.state.reservations if trip is not c.records.get(CODE) and own(c, trip))
    return all(trip.date != c.args["date"] for trip in others)


def own_card(c: Context, card: Any) -> bool:
    return card in c.state.customer.cards


def punctuality(result: dict[str, Any]) -> str:
    return {
        "on_time": "Flight {flight_number} on {date} is [on schedule|running as planned].",
        "delayed": "Flight {flight_number} on {date} was delayed by {delay_minutes} minutes.",
        "cancelled": "I'm sorry: the airline has cancelled flight {flight_number} on {date}.",
    }[result["flight_status"]]


def move(days: int) -> Request[Airline]:
    """A flight change whose day is given from the one that is booked."""
    words = SHIFTS[days].strip("[]").split("|")

    def day(c: Context) -> date:
        booked: date = c.records[CODE].date
        return booked + timedelta(days)

    return Request(
        t.change_reservation_flight, topics=["changes"], when=before("change_reservation_flight"),
        only={CODE: settled}, keep=free_day, draw={"date": day, "flight_number": other_flight},
        kinds={"date": Day("shifted date", say=lambda _day, _today: words)},
        asks=MOVE_ASKS, why=MOVE_WHY, confirms=MOVE_CONFIRMS, says=MOVE_SAYS,
    )  # fmt: skip


MOVE_ASKS = """
    [move|switch|change|shift] [{reservation_code}|it] to {flight_number} {date}
    rebook {reservation_code} [on|onto] {flight_number} {date}
    For {reservation_code}, I'd [rather|prefer to|like to] [take|be on] {flight_number} {date}.
    terse: Rebook {reservation_code}: {flight_number}, {date}.
    formal: I should like {reservation_code} [moved|rebooked] to {flight_number} {date}.
"""
MOVE_WHY = "[A meeting|A client visit|My sister's party|The conference|A hospital appointment|My shift] [has been moved|got rescheduled|clashes with my flight]."
MOVE_CONFIRMS = "move reservation {reservation_code} to flight {flight_number}, leaving at {departs} on {date}, at a fare of {fare} (it was {previous_fare})"
MOVE_SAYS = "You're now on flight {flight_number} to {destination}, [leaving|departing] at {departs} on {date}. The fare is {fare}."
CANCEL_CONFIRMS = "cancel reservation {reservation_code} and refund {refund} to the {refund_to} that paid for it"
CANCEL_SAYS = (
    "Reservation {reservation_code} is cancelled, and {refund} [is on its way|will go] back to your {refund_to}."
)
CABIN_CONFIRMS = "move reservation {reservation_code} to {cabin}, at a fare of {fare} instead of {previous_fare}"
CABIN_SAYS = "[Your {destination} trip|Reservation {reservation_code}] is now in {cabin}, at a fare of {fare}."
BAGS_CONFIRMS = "set reservation {reservation_code} to {bags:checked bag}, with {bag_fees} in bag fees altogether"
BAGS_SAYS = "Reservation {reservation_code} now has {bags:checked bag}, and its bag fees come to {bag_fees}."
NAME_CONFIRMS = "change the name on reservation {reservation_code} to {passenger}"
NAME_SAYS = "The name on reservation {reservation_code} now reads {passenger}."
AMENDS_CONFIRMS = "issue a {amount} travel certificate for reservation {reservation_code}"
AMENDS_SAYS = "I've issued you a {amount} travel certificate for reservation {reservation_code}[, with our apologies|. I'm sorry for the trouble]."
BOOK_CONFIRMS = "book flight {flight_number} from {origin} to {destination} at {departs} on {date}, in {cabin}, and charge {fare} to your {paid_with}"
BOOK_SAYS = "You're booked to {destination} on {date}, leaving at {departs}. [Your reservation code is|The code is] {reservation_code}."
ANY = ["changes", "preparing", "booking", "complaint"]

domain.topic(
    "changes",
    """
    My [calendar|schedule|diary] for the next [few weeks|couple of months] has been [turned upside down|reshuffled|thrown into chaos].
    I [need to|have to|want to] [rework|rethink|rearrange] some of my [travel|travel plans|flights with you].
    [A few things have|A lot has|Quite a bit has] [changed|shifted|come up] since I [booked|bought my tickets|made my plans].
    I'm [calling|writing|getting in touch] about [some flights|a few trips|the travel] I [have booked|booked with you|have coming up].
    [Your app|The website|The online form] [keeps timing out|wouldn't load my bookings|sent me here], so I'm [trying the desk|asking you directly].
""",
)
domain.topic(
    "preparing",
    """
    I'm [getting ready for|getting organized for|planning around] [some upcoming trips|a busy stretch of travel|my next few flights].
    I [like|prefer|try] to [have everything in order|get the details straight|sort things out] [well before|ahead of] a [flight|trip].
    I was [going through|rereading|printing] my [confirmation emails|itineraries|travel papers] [last night|this morning|over lunch].
    I [don't want|can't face|would hate] any [surprises|hold-ups|arguments] at [check-in|the airport|the counter].
    I've got [several|a few|a run of] [flights|trips] with you [coming up|on the calendar|in the next two months].
""",
)
domain.topic(
    "booking",
    """
    I'm [planning|thinking about|trying to fit in] [another trip|a short break|a visit to an old friend|a family visit].
    [Work|My manager|A client] [wants me|needs me] [on the road|traveling] again [soon|before long].
    I have some [vacation days|time off|leave] to [use up|spend] and [want to get away|feel like going somewhere].
    I'm [lining up|sorting out|putting together] my [travel|flights] for the [next two months|weeks ahead].
    [A cousin|An old roommate|My godmother|A former colleague] [has invited me to stay|keeps asking me to visit].
""",
)
domain.topic(
    "complaint",
    """
    I've [not had much luck|had a rough time|had a frustrating run] [with your flights|flying with you] [lately|this past month].
    My [recent|last couple of] [trips|flights] with you [didn't go smoothly|left a lot to be desired|were not great].
    I'm [following up on|getting in touch about|finally getting around to] some [trouble|problems] with my [flights|travel].
    I [fly with you a lot|usually like your airline|don't often complain], but [this month has tested me|lately things have gone wrong].
    I've been [let down|kept waiting|held up] by your airline [more than once|twice] [recently|in the past month].
""",
)

domain.add(
    Request(
        t.identify_passenger, topics=ANY, weight=0.5, when=lambda c: c.state.caller is None,
        asks="""
            [pull up|find|open] my [account|membership] [under|with] member number {member_number}
            look me up by my [member|frequent flyer] number, {member_number}
            My [member|frequent flyer] number is {member_number}. [Can you find me|Do you have me on file]?
            terse: Member {member_number}. Pull up my account.
        """,
        offer="""
            My [member|membership|frequent flyer] number is {member_number}.
            [I'm|You'll find me as|You have me down as] member [number |]{member_number}.
            [If you need it|For your records|In case it helps], my [member|frequent flyer] number is {member_number}.
        """,
        says="[Thank you|Thanks], {name}. I [have your account open|have found your account].",
    ),
    Request(
        t.identify_passenger_by_name, topics=ANY, weight=1.5, when=lambda c: c.state.caller is None,
        asks="""
            [find|pull up|look up] my [account|membership] under {name}, [born|date of birth] {birth_date}
            I [don't have|can't find|never remember] my member number. Can you [find me|look me up] as {name}, born {birth_date}?
            This is {name}, [born|date of birth] {birth_date}. [Can you find my account|Do you have me on file]?
            terse: {name}, born {birth_date}. Find my account.
        """,
        offer="""
            [I'm|My name is|This is] {name}, [born|date of birth] {birth_date}.
            [The account is under|You'll find me under] {name}, and my [date of birth|birth date] is {birth_date}.
        """,
        says="[Thank you|Thanks], {name}. I [have your account open|have found your account].",
    ),
    Request(
        t.get_member_profile, topics=["preparing", "complaint"], answer="tier",
        when=before("issue_compensation_certificate", "set_checked_bags"),
        asks="""
            [which|what] [membership|frequent flyer|loyalty] tier I'm [in|on] [these days|at the moment|now]
            my current [membership|loyalty|frequent flyer] [tier|level]
            What [tier|level] is my membership [at now|at these days|currently at]?
            terse: My membership tier?
        """,
        says="You're a {tier} member.",
    ),
    Request(
        t.get_member_profile, topics=["booking"], answer="cards.last_four", when=before("book_reservation"),
        asks="""
            which cards [you have on file for me|are saved in my profile], with their last four digits
            the last four digits of [each card on my account|my saved cards]
            What [numbers|digits] do my [saved|stored] cards end in?
            terse: Cards on file, last four digits?
        """,
        each="the {brand} ending in {last_four}", says="[You have|Your profile has] {cards}.",
    ),
    Request(
        t.list_reservations, topics=ANY, weight=1.5, shows="reservations.reservation_code",
        when=lambda c: all(name.startswith("identify") for name in c.done),
        asks="""
            [list|show me|run through|read me] [all my|my] [reservations|bookings][|, past and future]
            which [trips|reservations|bookings] [are on my account|you have under my name]
            [a list|a rundown|an overview] of my [reservations|bookings|trips with you]
            What [reservations|bookings] [do you have for me|are on my account]?
        """,
        each="- {reservation_code}: {origin} to {destination} on {date} ({status})", says="[Here's what I have|These are your reservations]: {reservations}",
    ),
    Request(
        t.get_reservation, topics=["preparing", "changes"], answer="departs", only={CODE: settled},
        when=before("change_reservation_flight", "list_rebooking_options"),
        asks="""
            what time [the flight for {reservation_code}|it] [leaves|departs|takes off]
            the [departure|takeoff] time [for|on] {reservation_code}
            What time do I [take off|leave|fly out] on {reservation_code}?
            terse: Departure time for {reservation_code}?
        """,
        why="I [need to|have to|want to] [book a taxi|arrange a ride|reserve parking|tell the dog sitter].",
        says="Flight {flight_number} to {destination} [leaves|departs] at {departs} on {date}.",
    ),
    Request(
        t.get_reservation, topics=["preparing", "changes"], shows="cabin", only={CODE: settled},
        when=before("change_reservation_cabin", "change_reservation_flight"),
        asks="""
            [which|what] [cabin|class] [{reservation_code}|it] is [booked |]in
            [Which|What] [cabin|class] [am I in|did I book|did I pick] for {reservation_code}?
            remind me [which|what] cabin I [chose|booked|paid for] on {reservation_code}
            terse: Cabin on {reservation_code}?
        """,
        says="Your {destination} trip is [booked |]in {cabin}.",
    ),
    Request(
        t.get_reservation, topics=["preparing"], shows="bags", only={CODE: settled}, when=before("set_checked_bags"),
        asks="""
            how many [checked |]bags [I have|there are|are listed] on [{reservation_code}|it]
            the number of checked bags on {reservation_code}
            How many bags [did I put|have I got] on {reservation_code}?
            terse: Bag count on {reservation_code}?
        """,
        says="Your {destination} trip has {bags:checked bag}.",
    ),
    Request(
        t.get_reservation, topics=["changes", "complaint"], weight=0.7, answer="fare",
        only={CODE: lambda c, trip: own(c, trip) and trip.booked_on < c.today},
        when=before("change_reservation_cabin", "change_reservation_flight"),
        asks="""
            what [fare I paid for|the fare was on] [{reservation_code}|it]
            the fare [I paid for|on] {reservation_code}
            How much was the [fare|ticket itself] for {reservation_code}?
            terse: Fare paid on {reservation_code}?
        """,
        why="[I'm doing|I'm behind on|My office wants] my [expenses|travel expenses|expense report].",
        says="The fare for your {destination} trip was {fare}, paid with your {paid_with}.",
    ),
    Request(
        t.get_flight_status, topics=["preparing", "changes"], shows="flight_status", only={CODE: cancellable},
        when=before("change_reservation_flight", "issue_compensation_certificate"),
        asks="""
            whether the flight for {reservation_code} is [still on schedule|going ahead as planned|still operating]
            the [current |latest |]flight status [for|on] {reservation_code}
            Is the flight for {reservation_code} [still running|on schedule|going ahead]?
            terse: Flight status for {reservation_code}?
        """,
        why="I [heard|read|saw online] that you've been [cutting|cancelling|dropping] [some |a lot of |]flights.",
        says=punctuality,
    ),
    Request(
        t.get_flight_status, topics=["complaint"], weight=2, answer="delay_minutes", only={CODE: flown},
        when=before("issue_compensation_certificate"),
        asks="""
            how many minutes late [the flight for {reservation_code}|it] was
            the [official|recorded|exact] delay on {reservation_code}, in minutes
            How many minutes of delay [do you have on record|did you log] for {reservation_code}?
            terse: Minutes of delay on {reservation_code}?
        """,
        says=punctuality,
    ),
    Request(
        t.list_served_airports, topics=["booking"], weight=1.5, answer="airports.airport_code",
        when=before("search_timetable", "book_reservation"),
        asks="""
            which [cities|airports] [you serve|are in your network|the airline serves]
            a list of the [cities|airports] [you serve|in your network|on your route map]
            [Which|What] [cities|airports] do you [serve|operate in] [these days|at the moment]?
            terse: Airports served?
        """,
        each="{city} ({airport_code})", says="We serve {airports}.",
    ),
    Request(
        t.search_timetable, topics=["booking"], weight=3, answer="flights.departs", when=before("book_reservation"),
        draw={"origin": lambda c: c.state.flights[0].origin},
        asks="""
            what times [you fly|your flights leave|there are flights] from {origin} to {destination}
            the [daily |]departure times from {origin} to {destination}
            [When|At what times] [do you fly|can I fly|are your flights] from {origin} to {destination} each day?
            terse: Flight times, {origin} to {destination}?
        """,
        each="- {flight_number} at {departs}, {economy_fare} in economy", says="These [run|fly] every day: {flights}",
    ),
    Request(
        t.list_rebooking_options, topics=["changes"], answer="flights.departs",
        only={CODE: lambda c, trip: settled(c, trip) and trip.cabin != "basic_economy"}, when=before("change_reservation_flight"),
        asks="""
            what times you fly on the same route as {reservation_code}
            [list|give me|run through] all the [daily |]departure times on the route of {reservation_code}
            I [might|may have to] [move|rebook] {reservation_code}. What are all the [departure|flight] times on that route?
            terse: All departure times on the route of {reservation_code}?
        """,
        each="- {flight_number} at {departs}, for {fare}", says="That route has these flights every day: {flights}",
    ),
    Request(
        t.book_reservation, topics=["booking"], weight=4, only={"card_id": own_card}, keep=free_day,
        fixed={"insured": False},
        asks="""
            [book me on|get me a seat on|reserve me a seat on] {flight_number} {date}, in {cabin}, [paid with|charged to|using] {card_id}
            [use|charge] {card_id} to book [me on |]{flight_number} {date} in {cabin}
            [I'd like|I'll take|I want] {flight_number} {date}, in {cabin}[|, without insurance]. [Put it on|Charge|Bill] {card_id}.
            terse: Book {flight_number} {date}, {cabin}, on {card_id}.
        """,
        confirms=BOOK_CONFIRMS, says=BOOK_SAYS,
    ),
    Request(
        t.book_reservation, topics=["booking"], weight=1.5, only={"card_id": own_card}, keep=free_day,
        fixed={"insured": True}, when=before("book_reservation"),
        asks="""
            book [me on |]{flight_number} {date}, in {cabin} with [travel |]insurance, [paid with|charged to] {card_id}
            [use|charge] {card_id} for an insured seat in {cabin} on {flight_number} {date}
            [I'd like|I'll take] {flight_number} {date}, in {cabin}. [Add|Include] [the |travel ]insurance and [charge|bill] {card_id}.
            terse: Book {flight_number} {date}, {cabin}, insured, on {card_id}.
        """,
        confirms=f"{BOOK_CONFIRMS}, with insurance included", says=f"{BOOK_SAYS} The trip is insured.",
    ),
    Request(
        t.cancel_reservation, topics=["changes"], weight=4, dismisses=True, only={CODE: cancellable},
        draw={"reason": reason}, reverses=["change_reservation_flight", "change_reservation_cabin", "set_checked_bags"],
        asks="""
            cancel [{reservation_code}|it], [because|since|as] {reason}
            [cancel and refund|call off] {reservation_code}, [because|since] {reason}
            I [need|have|want] to cancel [{reservation_code}|it]: {reason}.
            [Unfortunately|Sadly|As it turns out], {reason}. Can you cancel {reservation_code}?
            formal: I regret that I must cancel {reservation_code}, as {reason}.
            terse: Cancel {reservation_code}. Reason: {reason}.
        """,
        confirms=CANCEL_CONFIRMS, says=CANCEL_SAYS,
    ),
    Request(
        t.cancel_reservation, topics=["changes"], weight=1.5, dismisses=True, only={CODE: cancellable, "refund_to": own_card},
        draw={"reason": reason}, reverses=["change_reservation_flight", "change_reservation_cabin", "set_checked_bags"],
        asks="""
            I'd like to cancel {reservation_code} because {reason}, but only if the [refund|money] [goes|can go] to {refund_to}.
            [Unfortunately|Sadly], {reason}. Cancel {reservation_code}, [provided|as long as] you can refund {refund_to}.
            If you can [put the refund on|send the money to] {refund_to}, cancel {reservation_code}, [since|as] {reason}.
            terse: Cancel {reservation_code}, only if refunded to {refund_to}. Reason: {reason}.
        """,
        confirms=CANCEL_CONFIRMS, says=CANCEL_SAYS,
    ),
    Request(
        t.cancel_reservation, topics=["complaint"], weight=0.7, dismisses=True, only={CODE: flown}, fixed={"reason": "change_of_plans"},
        asks="""
            I know I already flew, but [the meeting fell through|the event was called off] when I got there. Can you cancel {reservation_code} and refund it?
            My plans changed after I landed, so the [flight|journey] was [wasted|for nothing]. Can you still cancel {reservation_code} for a refund?
        """,
        confirms=CANCEL_CONFIRMS, says=CANCEL_SAYS,
    ),
    *map(move, SHIFTS),
    Request(
        t.change_reservation_flight, topics=["changes"], weight=2, when=before("change_reservation_flight"),
        only={CODE: settled}, keep=free_day,
        draw={"date": lambda c: c.records[CODE].date + timedelta(c.rng.choice((-3, -2, 2, 3, 5, 7))), "flight_number": other_flight},
        asks=MOVE_ASKS, why=MOVE_WHY, confirms=MOVE_CONFIRMS, says=MOVE_SAYS,
    ),
    Request(
        t.change_reservation_cabin, topics=["changes", "preparing"], weight=2, only={CODE: settled}, draw={"cabin": cabin_by(1)}, every=ALL_UPCOMING,
        when=before("book_reservation"),
        asks="""
            [upgrade|bump|move] [{reservation_code}|it] to {cabin}
            [put me in|move me up to] {cabin} [for|on] {reservation_code}
            I'd like to [fly|travel in|upgrade to] {cabin} on {reservation_code}.
            terse: Upgrade {reservation_code} to {cabin}.
            chatty: I'm going to [treat myself|splash out]. Can you make it {cabin} for {reservation_code}?
        """,
        why="[My back has been acting up|I could use the extra room|My company is paying|I just got a bonus|My knees can't take another tight seat].",
        confirms=CABIN_CONFIRMS, says=CABIN_SAYS,
    ),
    Request(
        t.change_reservation_cabin, topics=["changes"], weight=0.8, only={CODE: settled}, draw={"cabin": cabin_by(-1)},
        asks="""
            [downgrade|drop|switch] [{reservation_code}|it] to {cabin}
            move me down to {cabin} [for|on] {reservation_code}
            I can [make do with|live with|manage in] {cabin} on {reservation_code}, so please [switch me|change it].
            terse: Downgrade {reservation_code} to {cabin}.
        """,
        why="[Money is tight this month|My office has cut its travel budget|I'm trying to spend less|I've just had a big repair bill].",
        confirms=CABIN_CONFIRMS, says=CABIN_SAYS,
    ),
    Request(
        t.change_reservation_cabin, topics=["changes", "preparing"], weight=0.5, dismisses=True, only={CODE: anothers}, draw={"cabin": cabin_by(1)},
        when=lambda c: c.done,
        asks="""
            My [colleague|neighbor|cousin|friend] [is flying with you too|has a flight with you as well]. Can you upgrade {reservation_code} to {cabin} for them?
            I'd like to surprise [a friend|my cousin|a coworker]. Could you move their ticket, {reservation_code}, up to {cabin}?
            [upgrade|move] {reservation_code} to {cabin}
        """,
        confirms=CABIN_CONFIRMS, says=CABIN_SAYS,
    ),
    Request(
        t.cancel_reservation, topics=["changes"], weight=0.5, dismisses=True, only={CODE: anothers}, fixed={"reason": "change_of_plans"},
        when=lambda c: c.done,
        asks="""
            My [colleague|neighbor|cousin|friend] has had a change of plans and [asked|wants] me to cancel {reservation_code} for them. [Can you do that|Is that possible]?
            cancel {reservation_code} for [a friend|a coworker|my cousin] whose plans have changed
        """,
        confirms=CANCEL_CONFIRMS, says=CANCEL_SAYS,
    ),
    Request(
        t.set_checked_bags, topics=["preparing"], weight=3, only={CODE: ahead},
        draw={"bags": lambda c: min(6, c.records[CODE].bags + c.rng.choice((1, 1, 2, 3)))},
        asks="""
            [update|adjust|amend] [{reservation_code}|it] so that I can check {bags} [in total|altogether|in all]
            put me down for a total of {bags} [on|for] {reservation_code}
            [I'll be checking|I need to check|I want to check] {bags} [in total|altogether] on {reservation_code}. [Can you update it|Could you add what's needed]?
            terse: Total of {bags} checked on {reservation_code}.
        """,
        why="I'm [bringing|taking|hauling] [gifts for everyone|my camera gear|samples for work|a lot of books|more than I planned].",
        confirms=BAGS_CONFIRMS, says=BAGS_SAYS,
    ),
    Request(
        t.set_checked_bags, topics=["preparing", "changes"], only={CODE: lambda c, trip: settled(c, trip) and trip.bags > 1},
        draw={"bags": lambda c: c.records[CODE].bags - 1}, when=before("set_checked_bags"),
        asks="""
            [cut|reduce|lower] the checked luggage on {reservation_code} to {bags}
            put me down for [just|only] {bags} [on|for] {reservation_code}
            I'll [only be checking|need just] {bags} on {reservation_code} after all. Can you [change|update] that?
            terse: Down to {bags} on {reservation_code}.
        """,
        why="[I've decided to pack light|I'm shipping some things ahead|I've managed to fit it all in one suitcase].",
        confirms=BAGS_CONFIRMS, says=BAGS_SAYS,
    ),
    Request(
        t.correct_passenger_name, topics=["preparing", "complaint"], weight=3, every=ALL_UPCOMING, when=before("book_reservation"),
        only={CODE: lambda c, trip: own(c, trip) and trip.status != "cancelled" and trip.passenger != c.state.customer.name},
        asks="""
            [correct|fix] [my name|the spelling of my name] on {reservation_code} [to read|so that it says] {name}
            [correct|change] the [passenger name|misspelled name] on [{reservation_code}|it] to {name}
            [My name is misspelled|There's a typo in my name] on {reservation_code}. It should [be|read|say] {name}.
            terse: Name on {reservation_code} should be {name}. Fix it.
        """,
        why="[It has to match my ID|I must have typed it in a hurry|I only just noticed the extra letter].",
        confirms=NAME_CONFIRMS, says=NAME_SAYS,
    ),
    Request(
        t.correct_passenger_name, topics=["changes"], weight=0.8, dismisses=True, only={CODE: settled},
        reverses=["change_reservation_flight", "change_reservation_cabin", "set_checked_bags"],
        draw={"name": lambda c: f"{c.fake.first_name()} {c.fake.last_name()}"},
        asks="""
            [put|reissue] {reservation_code} in the name of my [friend|colleague|cousin] {name}
            change the passenger on [{reservation_code}|it] to my [friend|coworker|neighbor] {name}
            [A friend|My colleague|My cousin] [is going|will travel] in my place on {reservation_code}. Can you change the name to {name}?
            terse: Give {reservation_code} to my [friend|colleague] {name}.
        """,
        confirms=NAME_CONFIRMS, says=NAME_SAYS,
    ),
    Request(
        t.issue_compensation_certificate, topics=["complaint"], weight=4, only={CODE: flown},
        asks="""
            compensate me for the delay on [{reservation_code}|it]
            [issue|give|send] me a [travel certificate|travel voucher|certificate] for the [delay|late flight] on {reservation_code}
            [I'd like|I think I'm owed|I want to claim] [some |]compensation for the delay on {reservation_code}.
            formal: I wish to claim compensation for the late [departure|running] of {reservation_code}.
            terse: Delay on {reservation_code}. I want compensation.
        """,
        why="I [missed|was late for|nearly missed] [a dinner|a client meeting|my ride|a family lunch|the start of a conference] because of [your airline|that flight].",
        confirms=AMENDS_CONFIRMS, says=AMENDS_SAYS,
    ),
    Request(
        t.issue_compensation_certificate, topics=["complaint", "changes"], weight=3,
        only={CODE: lambda c, trip: own(c, trip) and trip.flight_status == "cancelled"},
        asks="""
            compensate me for the cancelled flight on {reservation_code}
            [issue|give|send] me a [travel certificate|travel voucher] for the flight you cancelled on {reservation_code}
            [You cancelled|The airline called off] the flight for {reservation_code}, and [I'd like|I expect|I want to claim] compensation.
            terse: Flight cancelled on {reservation_code}. I want compensation.
        """,
        confirms=AMENDS_CONFIRMS, says=AMENDS_SAYS,
    ),
    Request(
        t.transfer_to_airline_staff, topics=["complaint"], last=True, weight=2, fixed={"desk": "baggage_claims"},
        asks="""
            My [suitcase|bag|duffel] [never turned up|went missing|came out badly damaged] [after|on] my last flight, and I [need|want] to [file a claim|report it].
            help me [file|start|open] a claim for a [lost|damaged|missing] [suitcase|bag]
            Your handlers [cracked|tore open|broke a wheel off] my suitcase. I want to [claim for it|make a claim].
            terse: [Lost|Damaged] bag. Need to file a claim.
        """,
        says="I'm [sorry about your bag, and I'm |]transferring you to our baggage claims desk now.",
    ),
    Request(
        t.transfer_to_airline_staff, topics=["preparing"], last=True, fixed={"desk": "special_assistance"},
        asks="""
            [arrange|organize|set up] a wheelchair for me at the airport
            I [will need|need to arrange] [a wheelchair to the gate|approval to bring my oxygen concentrator on board].
            I [travel with|have to fly with] [an oxygen concentrator|a powered wheelchair] now. Can you [get that arranged|set that up]?
            terse: Need a wheelchair at the airport.
        """,
        says="Our special assistance desk [handles|arranges] that, so I'm transferring you to them now.",
    ),
    Request(
        t.transfer_to_airline_staff, topics=["booking"], last=True, fixed={"desk": "group_travel"},
        asks="""
            [book|arrange] [flights|seats] for [my choir|our team|a wedding party|my students], [twelve|fifteen|18|22] people in all
            I need to book [14|sixteen|20|25] people on one flight for [a reunion|a company retreat|a tournament].
            help me [book|organize] a trip for a group of [twelve|17|twenty|30]
            terse: Need a group booking, [12|16|24] people.
        """,
        says="A party of that size is booked by our group travel desk, so I'm transferring you to them now.",
    ),
)  # fmt: skip
