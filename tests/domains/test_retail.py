from datetime import timedelta

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.retail import domain
from turnsmith.api_codebase.retail.state import Shop

HOME, AWAY = "4 Mill Lane, Oakton, OH 43101", "9 Canal Road, Belford, OR 97202"


def ago(days):
    return TODAY - timedelta(days)


@pytest.fixture
def rig():
    def variant(number, product, option, price, **rest):
        return {"variant_id": number, "product": product, "option": option, "price": price, **rest}

    def customer(number, email, address, methods):
        person = {"name": "Ana Ruiz", "email": email, "address": address, "tier": "silver"}
        return {"customer_id": number, **person, "methods": methods}

    def order(number, status, **rest):
        item = {"product": "skillet", "option": "8-inch", "price": 30, "address": HOME, "paid_with": "PM-1"}
        dates = {"placed_on": ago(40), "promised_on": ago(31)}
        return {"order_id": number, "customer_id": 1, "status": status, **item, **dates, **rest}

    visa = {"method_id": "PM-1", "brand": "Visa", "last_four": "4417"}
    state = Shop(
        today=TODAY,
        caller=1,
        variants=[
            variant(21, "skillet", "8-inch", 30),
            variant(22, "skillet", "10-inch", 42),
            variant(23, "skillet", "12-inch", 54, availability="sold out"),
            variant(24, "kettle", "blue", 45),
        ],
        customers=[
            customer(1, "ana@example.com", HOME, [visa, {"method_id": "PM-2", "brand": "PayPal account"}]),
            customer(2, "ruiz@example.org", AWAY, [visa | {"method_id": "PM-3"}]),
        ],
        orders=[
            order(11, "pending"),
            order(12, "shipped", product="kettle", option="blue"),
            order(13, "delivered", delivered_on=ago(30)),
            order(14, "delivered", delivered_on=ago(31)),
            order(15, "delivered", delivered_on=ago(5), terms="final sale"),
            order(16, "delivered", delivered_on=ago(5), claim="exchanged"),
            order(17, "pending", customer_id=2, paid_with="PM-3"),
        ],
    )
    return Rig(domain, state)


def test_identification_tells_namesakes_apart(rig):
    assert rig.ok("identify_shopper_by_name", name="ana  ruiz", postal_code="97202")["customer_id"] == 2
    assert [row["order_id"] for row in rig.ok("list_shopper_orders")["orders"]] == [17]
    assert rig.ok("identify_shopper_by_email", email=" Ana@example.com")["customer_id"] == 1
    rig.refused("identify_shopper_by_name", "No customer", name="Ana Ruiz", postal_code="00000")
    rig.refused("identify_shopper_by_email", "No customer", email="bo@example.com")


def test_without_identification_only_an_order_number_gets_through(rig):
    rig.state.caller = None
    rig.refused("get_shopper_profile", "identified")
    rig.refused("list_payment_methods", "identified")
    rig.refused("list_shopper_orders", "identified")
    rig.refused("change_profile_address", "identified", address=AWAY)
    assert rig.ok("get_store_order", order_id=11)["payment"] == "Visa ending in 4417"
    assert rig.ok("cancel_store_order", order_id=11, reason="too_slow")["price"] == 30


def test_profile(rig):
    assert [row["brand"] for row in rig.ok("list_payment_methods")["methods"]] == ["Visa", "PayPal account"]
    rig.ok("change_profile_address", address=f" {AWAY}")
    assert rig.ok("get_shopper_profile")["address"] == AWAY
    assert rig.state.order(11).address == HOME
    rig.refused("change_profile_address", "empty", address=" ")


def test_catalog(rig):
    assert rig.ok("list_product_types") == {"products": ["kettle", "skillet"]}
    rig.refused("list_product_types", "Invalid arguments", product="kettle")
    assert [row["variant_id"] for row in rig.ok("list_product_variants", product="Skillet")["variants"]] == [21, 22, 23]
    assert len(rig.ok("list_product_variants")["variants"]) == 4
    rig.refused("list_product_variants", "kettle, skillet", product="pan")
    assert rig.ok("get_product_variant", variant_id=23)["availability"] == "sold out"
    rig.refused("get_product_variant", "no item", variant_id=9)


def test_changing_an_order(rig):
    assert rig.ok("change_order_address", order_id=11, address=AWAY) == {"order_id": 11, "address": AWAY}
    assert rig.ok("change_order_payment", order_id=11, method_id="pm-2")["payment"] == "PayPal account"
    rig.refused("change_order_payment", "already", order_id=11, method_id="PM-2")
    rig.refused("change_order_payment", "no payment method", order_id=11, method_id="PM-3")
    assert rig.ok("change_order_variant", order_id=11, variant_id=22)["price"] == 42
    rig.refused("change_order_variant", "already", order_id=11, variant_id=22)
    rig.refused("get_store_order", "no order", order_id=9)


def test_cancelling(rig):
    rig.ok("cancel_store_order", order_id=11, reason="found_cheaper")
    order = rig.state.order(11)
    assert (order.status, order.cancel_reason, order.refunded_to) == ("cancelled", "found_cheaper", "PM-1")
    rig.refused("cancel_store_order", "is cancelled", order_id=11, reason="too_slow")
    rig.refused("change_order_address", "is cancelled", order_id=11, address=AWAY)


def test_returns_and_exchanges(rig):
    assert rig.ok("return_store_order", order_id=13, refund_to="PM-2")["payment"] == "PayPal account"
    assert rig.ok("exchange_store_order", order_id=14, variant_id=22)["option"] == "10-inch"
    assert (rig.state.order(13).claim, rig.state.order(14).claim) == ("returned", "exchanged")
    rig.refused("return_store_order", "not delivered", order_id=12, refund_to="PM-1")
    rig.refused("exchange_store_order", "already", order_id=15, variant_id=21)


def test_credit(rig):
    rig.refused("issue_late_delivery_credit", "between", order_id=13, amount=0)
    assert rig.ok("issue_late_delivery_credit", order_id=13, amount=10)["store_credit"] == 10
    rig.refused("issue_late_delivery_credit", "already", order_id=13, amount=10)


def test_transfer(rig):
    assert rig.ok("transfer_to_store_staff") == {"transferred": True}
    rig.refused("transfer_to_store_staff", "already")


CASES = {
    "own orders": ({"order_id": 11}, {"order_id": 17}),
    "pending only": ({"order_id": 11}, {"order_id": 12}),
    "return window": ({"order_id": 13}, {"order_id": 14}),
    "one claim": ({"order_id": 13}, {"order_id": 16}),
    "final sale": ({"order_id": 13}, {"order_id": 15}),
    "refund method": ({"order_id": 13, "refund_to": "PM-1"}, {"order_id": 13, "refund_to": "PM-2"}),
    "same product": ({"order_id": 13, "variant_id": 22}, {"order_id": 13, "variant_id": 24}),
    "in stock": ({"order_id": 13, "variant_id": 22}, {"order_id": 13, "variant_id": 23}),
    "late delivery": ({"order_id": 13}, {"order_id": 14}),
    "credit amount": ({"order_id": 13, "amount": 10}, {"order_id": 13, "amount": 20}),
}


@pytest.mark.parametrize("rule", domain.policy, ids=lambda rule: rule.name)
def test_each_rule_on_both_sides(rig, rule):
    kept, broken = CASES[rule.name]
    assert rule.permits(rig.state, kept)
    assert not rule.permits(rig.state, broken)
