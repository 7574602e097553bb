from datetime import date, timedelta

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.airline import domain
from turnsmith.api_codebase.airline.state import Airline

RULES = {rule.name: rule for rule in domain.policy}
R1 = {"reservation_code": "R1"}


def airline(tier="silver", caller=11, **changes):
    def member(number, name, card):
        cards = [{"card_id": f"visa-{n}", "brand": "Visa", "last_four": str(n)} for n in (card, card + 1)]
        return {"member_number": number, "name": name, "birth_date": date(1990, 5, 4), "tier": tier, "cards": cards}

    def flight(number, destination, departs, fare):
        route = {"origin": "BOS", "destination": destination}
        return {"flight_number": number, **route, "departs": departs, "economy_fare": fare}

    trip = {
        "member_number": 11,
        "passenger": "Anna Ruiz",
        "flight_number": "VQ1",
        "origin": "Boston",
        "destination": "Denver",
        "date": date(2027, 4, 1),
        "cabin": "economy",
        "booked_on": date(2027, 2, 1),
        "fare": 200,
        "paid_with": "visa-1000",
        "bags": 1,
    }
    return Airline(
        today=TODAY,
        caller=caller,
        airports=[{"airport_code": c, "city": n} for c, n in [("BOS", "Boston"), ("DEN", "Denver"), ("MIA", "Miami")]],
        flights=[
            flight("VQ2", "DEN", "18:00", 150),
            flight("VQ1", "DEN", "07:00", 200),
            flight("VQ3", "MIA", "09:00", 99),
        ],
        members=[member(11, "Ana Ruiz", 1000), member(22, "Bo Lind", 2000)],
        reservations=[R1 | trip | changes, trip | {"reservation_code": "R2", "member_number": 22}],
    )


@pytest.fixture
def rig():
    return Rig(domain, airline())


def test_either_way_of_identifying_opens_the_account():
    rig = Rig(domain, airline(caller=None))
    rig.refused("get_member_profile", "identified")
    rig.refused("list_reservations", "identified")
    rig.refused("identify_passenger", "No member", member_number=33)
    rig.refused("identify_passenger_by_name", "No member", name="Ana Ruiz", birth_date="1990-05-05")
    assert rig.ok("identify_passenger", member_number=22)["name"] == "Bo Lind"
    assert rig.ok("identify_passenger_by_name", name="ana ruiz", birth_date="1990-05-04")["member_number"] == 11
    assert rig.ok("get_member_profile")["tier"] == "silver"
    assert [row["reservation_code"] for row in rig.ok("list_reservations")["reservations"]] == ["R1"]


def test_a_reservation_code_works_without_identification():
    rig = Rig(domain, airline(caller=None, flight_status="delayed", delay_minutes=45))
    assert rig.ok("get_reservation", reservation_code="r1")["departs"] == "07:00"
    assert rig.ok("get_flight_status", **R1)["delay_minutes"] == 45
    assert rig.ok("change_reservation_cabin", **R1, cabin="business")["fare"] == 520
    rig.refused("get_reservation", "no reservation", reservation_code="R9")
    rig.refused("get_flight_status", "no reservation", reservation_code="R9")


def test_the_network(rig):
    assert [row["city"] for row in rig.ok("list_served_airports")["airports"]] == ["Boston", "Denver", "Miami"]
    rig.refused("list_served_airports", "Invalid", city="Boston")
    flights = rig.ok("search_timetable", origin="bos", destination="DEN")["flights"]
    assert [row["departs"] for row in flights] == ["07:00", "18:00"]
    rig.refused("search_timetable", "no flights", origin="DEN", destination="MIA")
    options = rig.ok("list_rebooking_options", **R1)
    assert (options["earliest"], options["latest"], options["cheapest"]) == ("VQ1", "VQ2", "VQ2")
    rig.refused("list_rebooking_options", "no reservation", reservation_code="R9")


def test_booking(rig):
    wanted = {"flight_number": "vq 3", "date": "2027-04-09", "cabin": "basic_economy", "card_id": "Visa-1001"}
    rig.refused("book_reservation", "no card", **wanted | {"card_id": "visa-2000"})
    rig.refused("book_reservation", "tomorrow", **wanted | {"date": str(TODAY)})
    rig.refused("book_reservation", "no flight", **wanted | {"flight_number": "VQ9"})
    booked = rig.ok("book_reservation", **wanted)
    assert (booked["destination"], booked["fare"], booked["paid_with"]) == ("Miami", 54, "visa-1001")


def test_cancelling_refunds_the_fare_and_the_bag_fees(rig):
    rig.refused("set_checked_bags", "0 to 6", **R1, bags=2, paid_bags=3)
    assert rig.ok("set_checked_bags", **R1, bags=3, paid_bags=1)["bag_fees"] == 40
    rig.refused("cancel_reservation", "no card", **R1, reason="illness", refund_to="cash")
    assert rig.ok("cancel_reservation", **R1, reason="illness", refund_to="visa-1000")["refund"] == 240
    rig.refused("cancel_reservation", "has been cancelled", **R1, reason="illness", refund_to="visa-1000")


def test_changes(rig):
    rig.refused("change_reservation_flight", "does not fly", **R1, date="2027-04-02", flight_number="VQ3")
    rig.refused("change_reservation_flight", "already", **R1, date="2027-04-01", flight_number="VQ1")
    moved = rig.ok("change_reservation_flight", **R1, date="2027-04-02", flight_number="VQ2")
    assert (moved["date"], moved["fare"], moved["previous_fare"]) == ("2027-04-02", 150, 200)
    rig.refused("change_reservation_cabin", "already", **R1, cabin="economy")
    rig.refused("correct_passenger_name", "empty", **R1, name=" ")
    assert rig.ok("correct_passenger_name", **R1, name=" Ana  Ruiz")["passenger"] == "Ana Ruiz"


def test_certificates_and_transfers_happen_once(rig):
    rig.refused("issue_compensation_certificate", "$500", **R1, amount=501)
    assert rig.ok("issue_compensation_certificate", **R1, amount=75) == R1 | {"amount": 75}
    rig.refused("issue_compensation_certificate", "already", **R1, amount=75)
    assert rig.ok("transfer_to_airline_staff", desk="group_travel") == {"desk": "group_travel"}
    rig.refused("transfer_to_airline_staff", "already", desk="baggage_claims")


PLANS = {"reason": "change_of_plans"}
CASES = [
    ("own reservations", {}, {}, True),
    ("own reservations", {}, {"reservation_code": "R2"}, False),
    ("nothing flown", {}, {}, True),
    ("nothing flown", {"status": "flown"}, {}, False),
    ("cancellation", {"booked_on": TODAY - timedelta(3)}, PLANS, True),
    ("cancellation", {"booked_on": TODAY - timedelta(4)}, PLANS, False),
    ("cancellation", {"cabin": "business"}, PLANS, True),
    ("cancellation", {"flight_status": "cancelled"}, PLANS, True),
    ("cancellation", {}, {"reason": "airline_cancelled"}, False),
    ("cancellation", {"insured": True}, {"reason": "illness"}, True),
    ("cancellation", {"insured": True}, {"reason": "jury_duty"}, True),
    ("cancellation", {"insured": True}, PLANS, False),
    ("cancellation", {}, {"reason": "illness"}, False),
    ("refund method", {}, {"refund_to": "visa-1000"}, True),
    ("refund method", {}, {"refund_to": "visa-1001"}, False),
    ("basic economy", {}, {}, True),
    ("basic economy", {"cabin": "basic_economy"}, {}, False),
    ("no fewer bags", {}, {"bags": 2}, True),
    ("no fewer bags", {}, {"bags": 0}, False),
    ("bag allowance", {}, {"bags": 3, "paid_bags": 1}, True),
    ("bag allowance", {}, {"bags": 3, "paid_bags": 2}, False),
    ("bag allowance", {"tier": "gold", "cabin": "business"}, {"bags": 3, "paid_bags": 0}, True),
    ("bag allowance", {"tier": "regular", "cabin": "basic_economy"}, {"bags": 3, "paid_bags": 3}, True),
    ("same passenger", {}, {"name": "ana ruiz"}, True),
    ("same passenger", {}, {"name": "Bo Lind"}, False),
    ("disruption", {"delay_minutes": 120}, {}, True),
    ("disruption", {"delay_minutes": 119}, {}, False),
    ("disruption", {"flight_status": "cancelled"}, {}, True),
    ("compensation tier", {}, {}, True),
    ("compensation tier", {"tier": "regular"}, {}, False),
    ("compensation amount", {}, {"amount": 75}, True),
    ("compensation amount", {}, {"amount": 125}, False),
    ("compensation amount", {"tier": "gold", "flight_status": "cancelled"}, {"amount": 250}, True),
]


@pytest.mark.parametrize(("rule", "facts", "arguments", "permitted"), CASES)
def test_policy(rule, facts, arguments, permitted):
    assert RULES[rule].permits(airline(**facts), R1 | arguments) is permitted


def test_each_rule_is_tested_on_both_sides():
    assert {(rule, permitted) for rule, _, _, permitted in CASES} == {(r, p) for r in RULES for p in (True, False)}
