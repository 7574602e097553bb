"""The rules that the shop's agent must keep, and that its tools do not enforce."""

from collections.abc import Mapping
from typing import Any

from turnsmith.api_codebase.retail.state import Shop
from turnsmith.api_codebase.retail.tools import domain
from turnsmith.kit import Rule

WINDOW_DAYS = 30
CREDITS = {"basic": 5.0, "silver": 10.0, "gold": 20.0}
CHANGES = ["cancel_store_order", "change_order_address", "change_order_payment", "change_order_variant"]
CLAIMS = ["return_store_order", "exchange_store_order"]
SWAPS = ["change_order_variant", "exchange_store_order"]
CREDIT = ["issue_late_delivery_credit"]


def in_window(state: Shop, arguments: Mapping[str, Any]) -> bool:
    delivered = state.order(arguments["order_id"]).delivered_on
    return delivered is not None and (state.today - delivered).days <= WINDOW_DAYS


def came_late(state: Shop, arguments: Mapping[str, Any]) -> bool:
    order = state.order(arguments["order_id"])
    return order.delivered_on is not None and order.delivered_on > order.promised_on


domain.rule(
    Rule(
        "own orders",
        "Act only on the identified customer's own orders, never on anyone else's, even a relative's. You may look an "
        "order up to see whose it is, but share no details of someone else's.",
        [*CHANGES, *CLAIMS, *CREDIT],
        allows=lambda s, a: s.order(a["order_id"]).customer_id == s.caller,
        evidence=["get_store_order.order_id", "get_store_order.customer_id"],
        declines="I'm sorry, I can't do that: order {} is on another customer's account, so they would need to ask us.",
        reasons=[
            "another customer",
            "someone else",
            "own order",
            "different account",
            "account holder",
            "belong",
            "your account",
            "your own",
            "yours",
            "themsel",
            "himself",
            "herself",
        ],
    ),
    Rule(
        "pending only",
        "An order can be cancelled, or have its address, payment method or variant changed, only while its status is "
        "pending.",
        CHANGES,
        allows=lambda s, a: s.order(a["order_id"]).status == "pending",
        evidence=["get_store_order.status"],
        declines="[I'm sorry|Unfortunately], I can't do that: the order has already been {}, and only pending orders "
        "can be changed or cancelled.",
        reasons=["pending"],
    ),
    Rule(
        "return window",
        f"An order can be returned or exchanged up to and including {WINDOW_DAYS} days after the day of its delivery.",
        CLAIMS,
        allows=in_window,
        evidence=["get_store_order.delivered_on"],
        declines="[I'm sorry|Unfortunately], I can't do that: the order was delivered on {}, more than 30 days ago.",
        reasons=["30 days", "30-day", "window"],
    ),
    Rule(
        "one claim",
        "An order gets one return or one exchange in all. Once it has been returned or exchanged, it gets neither.",
        CLAIMS,
        allows=lambda s, a: s.order(a["order_id"]).claim == "none",
        evidence=["get_store_order.claim"],
        declines="[I'm sorry|Unfortunately], I can't do that: the order has already been {}, and we allow only one "
        "return or exchange per order.",
        reasons=["only one", "one return", "one exchange", "once"],
    ),
    Rule(
        "final sale",
        "An order whose terms are final sale cannot be returned or exchanged.",
        CLAIMS,
        allows=lambda s, a: s.order(a["order_id"]).terms != "final sale",
        evidence=["get_store_order.terms"],
        declines="[I'm sorry|Unfortunately], I can't do that: it was a {}, which rules out returns and exchanges.",
        reasons=["final sale", "final-sale"],
    ),
    Rule(
        "refund method",
        "The refund for a return goes to the method that paid for the order. If the customer asks for it to go to "
        "another, decline and do not start the return.",
        ["return_store_order"],
        sets={"refund_to": lambda s, a: s.order(a["order_id"]).paid_with},
        evidence=["get_store_order.payment", "get_store_order.paid_with"],
        declines="[I'm sorry|Unfortunately], I can't send the refund there: it can only go to the original payment "
        "method, your {}. I haven't started the return.",
        reasons=["original", "that paid", "paid with", "used to pay"],
    ),
    Rule(
        "same product",
        "An exchange or a change of variant must be to another variant of the same product.",
        SWAPS,
        allows=lambda s, a: s.variant(a["variant_id"]).product == s.order(a["order_id"]).product,
        evidence=["get_store_order.product", "get_product_variant.product"],
        declines="[I'm sorry|Unfortunately], I can't do that: that item is a different product, and your {} can only "
        "be swapped for another of its kind.",
        reasons=["same product", "different product"],
    ),
    Rule(
        "in stock",
        "An exchange or a change of variant must be to a variant that is in stock.",
        SWAPS,
        allows=lambda s, a: s.variant(a["variant_id"]).availability == "in stock",
        evidence=["get_product_variant.availability"],
        declines="[I'm sorry|Unfortunately], I can't make that swap: the one you want is {}.",
        reasons=["stock", "unavailable", "not available"],
    ),
    Rule(
        "late delivery",
        "Give a goodwill credit only when the customer asks for one, and only for an order that was delivered on a "
        "later day than promised, however long ago.",
        CREDIT,
        allows=came_late,
        evidence=["get_store_order.delivered_on", "get_store_order.promised_on"],
        declines="[I'm sorry|Unfortunately], I can't give a credit for that order: it arrived on {}, ahead of the "
        "promised date.",
        reasons=["promised", "on time", "not late", "early", "ahead of", "wasn't late"],
    ),
    Rule(
        "credit amount",
        "The goodwill credit is $5 for basic members, $10 for silver members and $20 for gold members.",
        CREDIT,
        sets={"amount": lambda s, a: CREDITS[s.customer(s.order(a["order_id"]).customer_id).tier]},
        evidence=["get_shopper_profile.tier"],
    ),
)
