from datetime import date
from random import Random

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.travel import domain
from turnsmith.api_codebase.travel.state import Agency, grow, recipe
from turnsmith.core.task import Persona
from turnsmith.kit import Scene


@pytest.fixture
def rig():
    def flight(number, day, departs, fare):
        route = {"airline": "Halvex Air", "origin": "COX", "destination": "VEQ", "bag_fee": 40}
        return {"flight_id": number, "day": day, "departs": departs, "fare": fare, **route}

    def booking(reference, day, status):
        route = {"origin": "Denver", "destination": "Porto", "leg": "outbound", "departs": "09:15"}
        ticket = {"cabin": "economy", "seat": "21A", "economy_fare": 400, "card_id": "CD-1"}
        return {"booking_id": reference, "day": day, "status": status, **route, **ticket}

    state = Agency(
        today=TODAY,
        username="ana",
        password="pw",
        signed_in=True,
        traveler={"name": "Ana Ruiz", "born": date(1990, 4, 2), "passport": "K1234", "verified": True},
        home="COX",
        budget=1000,
        rates={"USD": 1, "EUR": 0.9, "JPY": 150.5},
        airports=[
            {"code": "COX", "name": "Corvane Field", "city": "Denver", "miles": {"Denver": 9}},
            {"code": "VEQ", "name": "Verlora Field", "city": "Lisbon", "miles": {"Lisbon": 6, "Sintra": 20}},
        ],
        flights=[
            flight("HL1", date(2027, 5, 3), "18:00", 500),
            flight("HL2", date(2027, 5, 3), "07:30", 550),
            flight("HL3", date(2027, 3, 1), "07:30", 300),
        ],
        cards=[
            {"card_id": "CD-1", "brand": "Visa", "last4": "4412", "expires": "01/30", "available": 2000},
            {"card_id": "CD-2", "brand": "Visa", "last4": "9001", "expires": "02/30", "available": 50},
        ],
        bookings=[booking("TR1", date(2027, 4, 1), "upcoming"), booking("TR2", date(2027, 2, 1), "flown")],
        cases=[],
    )
    return Rig(domain, state)


def available(rig):
    return rig.ok("get_card_balance", card_id="cd-1")["available"]


def test_session(rig):
    rig.ok("travel_sign_out")
    assert rig.ok("travel_session") == {"signed_in": False}
    rig.refused("travel_session", "Invalid", user="ana")
    rig.refused("travel_sign_out", "signed in")
    rig.refused("list_bookings", "signed in")
    rig.refused("list_cards", "signed in")
    rig.refused("get_travel_budget", "signed in")
    rig.refused("travel_sign_in", "Wrong", username="ana", password="PW")
    assert rig.ok("travel_sign_in", username="ana", password="pw") == {"signed_in": True}


def test_booking_needs_a_verified_traveler(rig):
    rig.state.traveler.verified = False
    rig.refused("book_flight", "verified", flight_id="HL1", cabin="economy", card_id="CD-1")
    rig.refused("verify_traveler", "do not match", name="Ana Ruiz", born="1990-02-04", passport="K1234")
    assert rig.ok("verify_traveler", name="ana ruiz", born="1990-04-02", passport="k1234") == {"verified": True}
    assert rig.ok("book_flight", flight_id="HL1", cabin="economy", card_id="CD-1")["fare"] == 500


def test_airports(rig):
    assert [row["code"] for row in rig.ok("list_airports")["airports"]] == ["COX", "VEQ"]
    rig.refused("list_airports", "Invalid", city="Denver")
    nearest = rig.ok("find_nearest_airport", city="sintra, Portugal")
    assert (nearest["code"], nearest["miles_away"]) == ("VEQ", 20)
    rig.refused("find_nearest_airport", "No airport", city="Oslo")


def test_flights_and_fares(rig):
    found = rig.ok("search_flights", origin="cox", destination="VEQ", day="2027-05-03")["flights"]
    assert [(row["flight_id"], row["fare"]) for row in found] == [("HL2", 550), ("HL1", 500)]
    assert rig.ok("search_flights", origin="VEQ", destination="COX", day="2027-05-03") == {"flights": []}
    rig.refused("search_flights", "No airport", origin="DEN", destination="VEQ", day="2027-05-03")
    rig.refused("search_flights", "past", origin="COX", destination="VEQ", day="2027-03-01")
    assert rig.ok("get_flight", flight_id="hl 1")["bag_fee"] == 40
    rig.refused("get_flight", "no flight", flight_id="HL9")
    assert rig.ok("get_fare", flight_id="HL1", cabin="business")["fare"] == 1400
    rig.refused("get_fare", "Invalid", flight_id="HL1", cabin="first")


def test_booking(rig):
    rig.refused("book_flight", "declined", flight_id="HL1", cabin="economy", card_id="CD-2")
    rig.refused("book_flight", "over the travel budget", flight_id="HL1", cabin="business", card_id="CD-1")
    rig.refused("book_flight", "past", flight_id="HL3", cabin="economy", card_id="CD-1")
    made = rig.ok("book_flight", flight_id="HL1", cabin="premium economy", card_id="CD-1")
    assert (made["destination"], made["leg"], made["fare"], available(rig)) == ("Lisbon", "outbound", 800, 1200)
    assert 10 <= int(made["seat"][:-1]) <= 15
    rig.refused("book_flight", "already has", flight_id="HL2", cabin="economy", card_id="CD-1")
    assert [row["booking_id"] for row in rig.ok("list_bookings")["bookings"]] == ["TR2", "TR1", made["booking_id"]]
    assert rig.ok("get_booking", booking_id=made["booking_id"].lower()) == made
    rig.refused("get_booking", "no booking", booking_id="TR9")


def test_cabin_and_seat(rig):
    rig.refused("change_cabin", "already", booking_id="TR1", cabin="economy")
    rig.refused("change_cabin", "budget", booking_id="TR1", cabin="business")
    assert rig.ok("change_cabin", booking_id="TR1", cabin="premium economy")["charged"] == 240
    assert available(rig) == 1760
    rig.refused("change_seat", "10A to 15F", booking_id="TR1", seat="21A")
    rig.refused("change_seat", "flown", booking_id="TR2", seat="22A")
    assert rig.ok("change_seat", booking_id="TR1", seat="12c")["seat"] == "12C"
    assert rig.ok("change_cabin", booking_id="TR1", cabin="economy")["refunded"] == 240
    assert available(rig) == 2000


def test_cancelling_costs_a_fee(rig):
    assert rig.ok("cancel_booking", booking_id="TR1")["refund"] == 325
    assert available(rig) == 2325
    rig.refused("cancel_booking", "cancelled", booking_id="TR1")
    rig.refused("get_invoice", "void", booking_id="TR1")


def test_insurance_is_invoiced_and_waives_the_fee(rig):
    assert rig.ok("quote_insurance", booking_id="TR1", plan="comprehensive")["premium"] == 44
    rig.refused("quote_insurance", "flown", booking_id="TR2", plan="basic")
    assert rig.ok("buy_insurance", booking_id="TR1", plan="basic")["premium"] == 24
    rig.refused("buy_insurance", "already", booking_id="TR1", plan="comprehensive")
    invoice = rig.ok("get_invoice", booking_id="TR1")
    assert (invoice["total"], invoice["card_last4"], available(rig)) == (424, "4412", 1976)
    assert rig.ok("cancel_booking", booking_id="TR1")["refund"] == 400


def test_support(rig):
    rig.refused("contact_travel_support", "empty", booking_id="TR2", message=" ")
    case_id = rig.ok("contact_travel_support", booking_id="tr2", message="Lost bag")["case_id"]
    assert rig.env.dump("travel")["cases"] == [{"case_id": case_id, "booking_id": "TR2", "message": "Lost bag"}]


def test_cards(rig):
    rig.refused("register_card", "16 digits", number="4000", expires="01/30")
    rig.refused("register_card", "MM/YY", number="4000 0000 0000 1111", expires="13/30")
    rig.refused("register_card", "expired", number="4000 0000 0000 1111", expires="02/27")
    rig.refused("register_card", "already", number="4000 0000 0000 4412", expires="01/30")
    card = rig.ok("register_card", number="5555-5555-5555-1111", expires="3/2027")
    assert (card["brand"], rig.ok("get_card_balance", card_id=card["card_id"])["expires"]) == ("Mastercard", "03/27")
    rig.refused("remove_card", "has paid", card_id="CD-1")
    rig.ok("remove_card", card_id="CD-2")
    rig.refused("get_card_balance", "No saved card", card_id="CD-2")
    assert [row["last4"] for row in rig.ok("list_cards")["cards"]] == ["4412", "1111"]


def test_budget_and_currency(rig):
    rig.refused("set_travel_budget", "above zero", budget=0)
    rig.ok("set_travel_budget", budget=1500)
    assert rig.ok("get_travel_budget") == {"budget": 1500}
    assert rig.ok("convert_currency", amount=45, source="EUR", target="USD")["converted"] == 50
    assert rig.ok("convert_currency", amount=10.5, source="USD", target="JPY")["converted"] == 1580
    rig.refused("convert_currency", "above zero", amount=-1, source="USD", target="EUR")


@pytest.mark.parametrize("seed", range(20))
def test_trips_hang_together_however_long_the_history(seed):
    scene = Scene(Random(seed), None, TODAY, Persona(name="Ana Ruiz", age=36, occupation="", style="terse"))
    state = recipe(scene)
    grow(scene, state, 50)
    days = [booking.day for booking in state.bookings]
    assert len(set(days)) == len(days) == 54
    assert not set(days) & {flight.day for flight in state.flights}
    assert all(state.city(state.home) in (booking.origin, booking.destination) for booking in state.bookings)
    assert max(f.day for f in state.flights if f.origin == state.home) < state.flights[-1].day
