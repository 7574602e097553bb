"""The airline's policy."""

from collections.abc import Mapping
from typing import Any

from turnsmith.api_codebase.airline import kinds as k
from turnsmith.api_codebase.airline.state import Airline, Reservation, bags_to_pay
from turnsmith.api_codebase.airline.tools import domain
from turnsmith.kit import Rule

Arguments = Mapping[str, Any]
CHANGES = [
    "cancel_reservation",
    "change_reservation_flight",
    "change_reservation_cabin",
    "set_checked_bags",
    "correct_passenger_name",
]
COMPENSATE = "issue_compensation_certificate"


def _trip(state: Airline, arguments: Arguments) -> Reservation:
    return state.reservation(arguments["reservation_code"])


def _holder(state: Airline, arguments: Arguments) -> tuple[str, k.Tier]:
    number = _trip(state, arguments).member_number
    return next((member.name, member.tier) for member in state.members if member.member_number == number)


def _cancellable(state: Airline, arguments: Arguments) -> bool:
    trip = _trip(state, arguments)
    return (
        trip.status == "flown"  # that is another rule's to refuse
        or (state.today - trip.booked_on).days <= 3
        or trip.cabin == "business"
        or trip.flight_status == "cancelled"
        or (trip.insured and arguments["reason"] in ("illness", "jury_duty"))
    )


def _compensation(state: Airline, arguments: Arguments) -> int:
    amount = 125 if _trip(state, arguments).flight_status == "cancelled" else 75
    return 2 * amount if _holder(state, arguments)[1] == "gold" else amount


domain.rule(
    Rule(
        "own reservations",
        "Act only on reservations held under the identified passenger's own member number, even if they say that the "
        "holder agrees.",
        [*CHANGES, COMPENSATE],
        allows=lambda s, a: _trip(s, a).member_number == (s.caller or s.customer.member_number),
        evidence=["get_reservation.passenger", "get_reservation.member_number"],
        declines="[I'm sorry|I'm afraid], I can't do that: the reservation belongs to another member, {}, who would "
        "have to contact us.",
        reasons=[
            "another member",
            "another passenger",
            "someone else",
            "your own",
            "different member",
            "holder",
            "belongs",
            "your account",
            "yours",
        ],
    ),
    Rule(
        "nothing flown",
        "A reservation that has been flown cannot be cancelled or changed in any way, the passenger's name included.",
        CHANGES,
        allows=lambda s, a: _trip(s, a).status != "flown",
        evidence=["get_reservation.date", "get_reservation.status"],
        declines="[I'm sorry|Unfortunately], I can't do that: the trip was flown on {}, and a flown reservation can't "
        "be changed or cancelled.",
        reasons=["flown", "already flew", "already taken", "completed", "departed"],
    ),
    Rule(
        "cancellation",
        "An upcoming reservation can be cancelled only if at least one of these holds: it was booked no more than 3 "
        "days before today; it is in business; the airline cancelled its flight; or it is insured and the reason is "
        "illness or jury duty.",
        ["cancel_reservation"],
        allows=_cancellable,
        evidence=[
            "get_reservation.booked_on",
            "get_reservation.cabin",
            "get_reservation.insured",
            "get_flight_status.flight_status",
        ],
        declines="[I'm sorry|Unfortunately], I can't cancel it: it was booked on {}, more than 3 days ago, it isn't "
        "in business, the flight is still operating, and it has no insurance that covers that reason.",
        reasons=["3 days", "three days", "3-day", "window", "insurance", "insured"],
    ),
    Rule(
        "refund method",
        "A refund goes to the card that paid for the reservation, and to no other.",
        ["cancel_reservation"],
        sets={"refund_to": lambda s, a: _trip(s, a).paid_with},
        evidence=["get_reservation.paid_with"],
        declines="[I'm sorry|Unfortunately], I can't refund that card: a refund must go to the original one, your {}. "
        "I've left the reservation as it is.",
        reasons=["original", "card that paid", "same card", "card used", "paid with"],
    ),
    Rule(
        "basic economy",
        "A reservation in basic economy cannot be moved to another flight or day. Its cabin can be changed, and the "
        "rules of the new cabin then apply.",
        ["change_reservation_flight"],
        allows=lambda s, a: _trip(s, a).cabin != "basic_economy",
        evidence=["get_reservation.cabin"],
        declines="[I'm sorry|Unfortunately], I can't move that reservation: it's in {}, which doesn't allow flight "
        "changes.",
        reasons=["basic economy"],
    ),
    Rule(
        "no fewer bags",
        "Checked bags can be added to a reservation, but never removed.",
        ["set_checked_bags"],
        allows=lambda s, a: a["bags"] >= _trip(s, a).bags,
        evidence=["get_reservation.bags"],
        declines="[I'm sorry|Unfortunately], I can't do that: bags can be added but not removed, so the count stays "
        "at {}.",
        reasons=["removed", "remove", "reduce", "reduced", "only add", "only be added"],
    ),
    Rule(
        "bag allowance",
        "The free allowance is 0 bags in basic economy, 1 in economy and 2 in business, plus 1 for a silver member or "
        "2 for a gold member. The number of paid bags is the total less the allowance, or 0 if the allowance covers "
        "them all.",
        ["set_checked_bags"],
        sets={"paid_bags": lambda s, a: bags_to_pay(_holder(s, a)[1], _trip(s, a).cabin, a["bags"])},
        evidence=["get_reservation.cabin", "get_member_profile.tier"],
    ),
    Rule(
        "same passenger",
        "The name on a reservation can be corrected only to the name in the member's profile. A ticket cannot be "
        "given to another person.",
        ["correct_passenger_name"],
        allows=lambda s, a: a["name"].casefold().split() == _holder(s, a)[0].casefold().split(),
        evidence=["get_member_profile.name"],
        declines="[I'm sorry|Unfortunately], I can't give a ticket to another person: it has to stay in the name on "
        "your profile, {}.",
        reasons=["another person", "someone else", "transferable", "transferred", "your profile"],
    ),
    Rule(
        "disruption",
        "Compensation is given only when the passenger asks for it, and only for a flight that the airline cancelled "
        "or that was delayed by 120 minutes or more.",
        [COMPENSATE],
        allows=lambda s, a: _trip(s, a).flight_status == "cancelled" or _trip(s, a).delay_minutes >= 120,
        evidence=["get_flight_status.delay_minutes", "get_flight_status.flight_status"],
        declines="[I'm sorry|Unfortunately], I can't offer compensation: that flight was {} minutes late, and a delay "
        "must be 120 minutes or more.",
        reasons=["120", "two hours", "2 hours"],
    ),
    Rule(
        "compensation tier",
        "Only silver and gold members get compensation.",
        [COMPENSATE],
        allows=lambda s, a: _holder(s, a)[1] != "regular",
        evidence=["get_member_profile.tier"],
        declines="[I'm sorry|Unfortunately], I can't offer compensation: it's only for silver and gold members, and "
        "your tier is {}.",
        reasons=["silver", "gold", "tier"],
    ),
    Rule(
        "compensation amount",
        "A silver member's certificate is for $75 after a delay and $125 after a cancellation. A gold member's is for "
        "twice as much.",
        [COMPENSATE],
        sets={"amount": _compensation},
        evidence=["get_flight_status.flight_status", "get_member_profile.tier"],
    ),
)
