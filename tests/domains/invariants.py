"""What each domain keeps true, whatever is called. Each check sees the states around one call that was accepted."""

import math
from collections import Counter
from itertools import combinations

from pytest import approx

from turnsmith.api_codebase.airline.tools import BAG_FEE
from turnsmith.api_codebase.travel.tools import CANCELLATION_FEE, NEW_CARD_FUNDS, ROWS


def keyed(records, field):
    """Records by a field that no two of them share."""
    found = {getattr(record, field): record for record in records}
    assert len(found) == len(records), f"two records have the same {field}"
    return found


def same(old, new, *fields):
    for field in fields:
        assert getattr(old, field) == getattr(new, field), field


def airline(old, new, tool, arguments, result):
    same(old, new, "airports", "flights", "members")
    reservations, members = keyed(new.reservations, "reservation_code"), keyed(new.members, "member_number")
    refunds, cards = keyed(new.refunds, "reservation_code"), {c.card_id for m in new.members for c in m.cards}
    assert keyed(new.certificates, "reservation_code").keys() | refunds.keys() <= reservations.keys()
    assert all(0 < certificate.amount <= 500 for certificate in new.certificates)
    assert new.caller in (None, *members)
    for booked in new.reservations:
        assert booked.paid_with in [card.card_id for card in members[booked.member_number].cards]
        assert booked.flight_number in keyed(new.flights, "flight_number")
        assert 0 <= booked.paid_bags <= booked.bags <= 6 and booked.fare > 0
    for code, refund in refunds.items():
        booked = reservations[code]
        assert booked.status == "cancelled" and refund.refund_to in cards
        assert refund.refund == booked.fare + BAG_FEE * booked.paid_bags
    for before in old.reservations:
        after = reservations[before.reservation_code]
        same(before, after, "member_number", "origin", "destination", "insured")
        if before.status == "cancelled":
            assert after == before
        elif after.status == "cancelled":
            assert after.reservation_code in refunds


def assistant(old, new, tool, arguments, result):
    keyed(new.alarms, "alarm_id"), keyed(new.alarms, "time"), keyed(new.reminders, "reminder_id")
    keyed(new.events, "event_id"), keyed(new.inbox, "email_id")
    people = keyed(new.people, "address").keys()
    for event in new.events:
        assert "00:00" <= event.start < event.end <= "23:59"
        assert len(set(event.attendees)) == len(event.attendees) and set(event.attendees) <= people
    for one, other in combinations(new.events, 2):
        assert one.day != other.day or one.end <= other.start or other.end <= one.start
    assert new.registered.keys() <= people and new.account.email not in people
    assert new.sent[: len(old.sent)] == old.sent and new.account.deleted >= old.account.deleted
    assert not new.account.deleted or not (new.signed_in or new.events or new.alarms or new.inbox or new.reminders)
    if not old.signed_in:
        same(old, new, "alarms", "events", "inbox", "sent", "reminders")


def filesystem(old, new, tool, arguments, result):
    folders, files = keyed(new.folders, "folder"), keyed(new.files, "path")
    assert len({path.lower() for path in (*folders, *files)}) == len(folders) + len(files)
    assert new.working_directory in folders and all(file.folder in folders for file in new.files)
    assert all(folder.parent in folders for folder in new.folders if folder.folder != "~")
    assert all(files[file.path].content == file.content for file in old.files if file.read_only)
    made = {"create_file": 1, "copy_file": 1, "zip_folder": 1, "delete_file": -1}.get(tool, 0)
    assert len(new.files) == len(old.files) + made
    if tool in ("move_file", "rename_file"):
        assert Counter(file.content for file in new.files) == Counter(file.content for file in old.files)


def calculator(old, new, tool, arguments, result):
    assert new == old and math.isfinite(value := result["result"])
    if tool in ("find_mean", "find_median", "find_minimum", "find_maximum"):
        numbers = list(map(float, arguments["numbers"]))
        slack = 1e-12 * max(map(abs, numbers))
        assert min(numbers) - slack <= value <= max(numbers) + slack
    if tool == "square_root":
        assert value == approx(float(arguments["value"]) ** 0.5)
    if tool in ("absolute_value", "standard_deviation"):
        assert value >= 0


def messaging(old, new, tool, arguments, result):
    contacts, messages = keyed(new.contacts, "contact_id"), keyed(new.messages, "message_id")
    assert len({contact.name.casefold() for contact in new.contacts}) == len(contacts)
    assert all(contacts[message.contact_id].name == message.contact_name for message in new.messages)
    assert not any(message.unread for message in new.messages if message.direction == "sent")
    for before in (message for message in old.messages if message.direction == "received"):
        assert messages[before.message_id].text == before.text and messages[before.message_id].unread <= before.unread
    if not old.signed_in:
        same(old, new, "contacts", "messages")


def retail(old, new, tool, arguments, result):
    same(old, new, "variants")
    orders, customers = keyed(new.orders, "order_id"), keyed(new.customers, "customer_id")
    assert orders.keys() == keyed(old.orders, "order_id").keys() and new.caller in (None, *customers)
    for order in new.orders:
        methods = keyed(customers[order.customer_id].methods, "method_id")
        assert order.paid_with in methods and order.refunded_to in (None, *methods)
        assert (order.product, order.option) in [(variant.product, variant.option) for variant in new.variants]
        assert order.address.strip() and 0 <= order.late_credit <= 100
    for before in old.orders:
        assert before.status != "cancelled" or orders[before.order_id] == before

    def unexplained(shop):
        return sum(c.store_credit for c in shop.customers) - sum(order.late_credit for order in shop.orders)

    assert unexplained(new) == approx(unexplained(old), abs=0.0051)


def social(old, new, tool, arguments, result):
    posts, people = keyed(new.posts, "post_id"), keyed(new.people, "username")
    keyed(new.comments, "comment_id")
    assert all(comment.post_id in posts for comment in new.comments)
    for post in new.posts:
        assert post.mine == (post.author_handle == new.username) and (post.mine or post.author_handle in people)
        assert len(set(post.mentions)) == len(post.mentions) and set(post.mentions) <= people.keys()
        assert 0 < len(post.text) <= 280 and not (post.mine and (post.liked or post.reposted))
    for before in (post for post in old.posts if not post.mine):
        after = posts[before.post_id]
        assert after.likes - after.liked == before.likes - before.liked and after.text == before.text
        assert after.reposts - after.reposted == before.reposts - before.reposted
    assert [p.followers - p.followed for p in new.people] == [p.followers - p.followed for p in old.people]
    if not old.signed_in:
        same(old, new, "posts", "people", "comments")


def telecom(old, new, tool, arguments, result):
    same(old, new, "plans", "own", "name")
    plans, bills = keyed(new.plans, "plan"), keyed(new.bills, "bill_id")
    assert keyed(new.lines, "line_id").keys() == keyed(old.lines, "line_id").keys()
    assert [line.used_gb for line in new.lines] == [line.used_gb for line in old.lines]
    assert all(bills[bill.bill_id].status == "paid" for bill in old.bills if bill.status == "paid")
    assert [bill.amount for bill in new.bills[:-1]] == [bill.amount for bill in old.bills[:-1]]

    def unexplained(carrier):
        bought = sum(line.topped_up_gb * plans[line.plan].price_per_gb for line in carrier.lines)
        return sum(bill.amount for bill in carrier.bills) - bought

    assert unexplained(new) == unexplained(old)


def tickets(old, new, tool, arguments, result):
    found = keyed(new.tickets, "ticket_id")
    for ticket in new.tickets:
        keyed(ticket.comments, "comment_id")
        assert ticket.opened_on <= ticket.updated_on <= new.today and 0 < len(ticket.title) <= 100
        assert ticket.status == "closed" or bool(ticket.resolution) == (ticket.status == "resolved")
    for before in old.tickets:
        after = found[before.ticket_id]
        assert after.comments[: len(before.comments)] == before.comments
        assert before.status != "closed" or tool == "reopen_ticket" or after == before
    if not old.signed_in:
        same(old, new, "tickets")


def trading(old, new, tool, arguments, result):
    same(old, new, "stocks", "holdings")  # an order stays pending, so no share ever changes hands
    orders, symbols = keyed(new.orders, "order_id"), keyed(new.stocks, "symbol").keys()
    assert {record.symbol for record in (*new.orders, *new.holdings, *new.alerts)} | {*new.watchlist} <= symbols
    assert len(set(new.watchlist)) == len(new.watchlist) and new.cash >= 0
    assert all(order.shares > 0 and order.limit > 0 for order in new.orders)
    assert all(orders[order.order_id] == order for order in old.orders if order.status != "pending")
    moved = sum(t.amount if t.type == "deposit" else -t.amount for t in new.transfers[len(old.transfers) :])
    assert new.cash == approx(old.cash + moved, abs=0.0051)
    if not old.signed_in:
        same(old, new, "cash", "orders", "watchlist", "alerts")


def travel(old, new, tool, arguments, result):
    same(old, new, "flights", "airports", "rates")
    cards, bookings = keyed(new.cards, "card_id"), keyed(new.bookings, "booking_id")
    keyed(new.cases, "case_id"), keyed([booking for booking in new.bookings if booking.status == "upcoming"], "day")
    assert all(case.booking_id in bookings for case in new.cases)
    assert all(b.card_id in cards and int(b.seat[:-1]) in ROWS[b.cabin] for b in new.bookings)
    assert all(bookings[b.booking_id] == b for b in old.bookings if b.status != "upcoming")

    def spent(agency, card_id):
        own = [booking for booking in agency.bookings if booking.card_id == card_id]
        kept = (b.fare if b.status != "cancelled" else 0 if b.plan else min(b.fare, CANCELLATION_FEE) for b in own)
        return sum(kept) + sum(booking.premium for booking in own)

    had = {card.card_id: card.available + spent(old, card.card_id) for card in old.cards}
    for card_id, card in cards.items():
        assert card.available >= 0
        assert card.available + spent(new, card_id) == approx(had.get(card_id, NEW_CARD_FUNDS), abs=0.0051)
    if not old.signed_in:
        same(old, new, "cards", "bookings", "budget")


def vehicle(old, new, tool, arguments, result):
    same(old, new, "towns", "places", "odometer", "tank_gallons")
    keyed(new.trips, "trip_id"), keyed(new.appointments, "day")
    assert {appointment.place_id for appointment in new.appointments} <= keyed(new.places, "place_id").keys()
    assert len(set(new.unlocked)) == len(new.unlocked) and 0 <= new.pedal_pressure <= 100
    assert 60 <= new.climate.fahrenheit <= 85 and 1 <= new.climate.fan_level <= 7
    assert 0 <= new.fuel_gallons <= new.tank_gallons and new.cruise_mph in (None, new.speed_mph)
    assert new.fuel_gallons == approx(old.fuel_gallons + result.get("added_gallons", 0), abs=0.0051)
    assert not new.speed_mph or (new.engine_on and not new.parking_brake)


INVARIANTS = {"math": calculator} | {
    check.__name__: check
    for check in (airline, assistant, filesystem, messaging, retail, social, telecom, tickets, trading, travel, vehicle)
}
