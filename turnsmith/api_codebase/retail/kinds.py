"""What the values in a shop mean, and how customers speak of them."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import Annotated, Literal

from turnsmith.api_codebase.retail import corpus
from turnsmith.kit import Choice, Day, Entity, Find, Kind, Money, Scene, Text


def address(c: Scene) -> str:
    """A made-up postal address, which ends in its postal code."""
    region, prefix = c.rng.choice(list(corpus.ZIP_PREFIXES.items()))
    street = f"{c.rng.randint(4, 2900)} {c.text(corpus.STREET)}"
    return f"{street}, {c.text(corpus.TOWN)}, {region} {prefix}{c.rng.randint(101, 899)}"


def _next_sizes() -> Iterator[Find]:
    """Sizes that are named by how they compare with the one in the order."""

    def step(held: str, wanted: str, words: str) -> Find:
        return Find(
            "list_product_variants",
            words,
            where={"option": wanted},
            when=lambda c: "order_id" in c.records and c.records["order_id"].option == held,
        )

    for sizes in (corpus.WORN_SIZES, *(sizes for _, _, sizes in corpus.MEASURED)):
        for smaller, larger in pairwise(sizes):
            yield step(smaller, larger, "the next [size up|larger size]")
            yield step(larger, smaller, "the next [size down|smaller size]")


ORDER = Entity(
    "order",
    "The number of an order.",
    key="order_id",
    records=lambda state: state.orders,
    say="order [#|number |]{}",
    earlier="",
    found=[
        Find("list_shopper_orders", "the {option} {product} I [ordered|bought]"),
        Find("list_shopper_orders", "my {option} {product} order"),
        Find("list_shopper_orders", "my {product} order\nthe {product} I [ordered|bought]"),
        Find("list_shopper_orders", "the {product} I [ordered|bought] {placed_on}"),
        Find("list_shopper_orders", "my [latest|most recent|newest] {product} order", highest="placed_on"),
        Find("list_shopper_orders", "my pending {product} order", where={"status": "pending"}),
    ],
)
VARIANT = Entity(
    "variant",
    "The item number of one variant of a product.",
    key="variant_id",
    records=lambda state: state.variants,
    say="item [#|number |]{}",
    known=0.05,
    recalled="that version",
    earlier="",
    found=[
        Find("list_product_variants", "the {option} [one|one|version|{product}]"),
        *_next_sizes(),
    ],
)
METHOD = Entity(
    "payment method",
    "The id of one of the customer's saved payment methods.",
    key="method_id",
    records=lambda state: [method for customer in state.customers for method in customer.methods],
    known=0,
    recalled="that same payment method",
    earlier="",
    found=[
        Find("list_payment_methods", "my {brand}"),
        Find("list_payment_methods", "[my|the] [card|{brand}] ending in {last_four}"),
    ],
)
ADDRESS = Text(
    "address",
    "A full postal address on one line, exactly as the customer gave it or as it is stored.",
    draw=address,
    recalled="that same address",
    found=[
        Find(
            "get_shopper_profile",
            "the address [on my profile|saved on my account|in my profile]",
            field="address",
            when=lambda c: "order_id" in c.args,
        )
    ],
)
PRODUCT = Kind("product", "A product's name, such as kettle.", draw=lambda c: c.rng.choice(c.state.variants).product)
STATUS = Choice("order status", options={status: status for status in ("pending", "shipped", "delivered", "cancelled")})
TIER = Choice("membership tier", options={tier: tier for tier in ("basic", "silver", "gold")})

OrderId = Annotated[int, ORDER]
VariantId = Annotated[int, VARIANT]
MethodId = Annotated[str, METHOD]
Address = Annotated[str, ADDRESS]
Product = Annotated[str, PRODUCT]
Reason = Literal["no_longer_needed", "ordered_by_mistake", "found_cheaper", "too_slow"]
Status = Annotated[Literal["pending", "shipped", "delivered", "cancelled"], STATUS]
Tier = Annotated[Literal["basic", "silver", "gold"], TIER]
Price = Annotated[float, Money("price")]
Credit = Annotated[float, Money("store credit", "Dollars of store credit.")]
When = Annotated[date, Day("date")]
Email = Annotated[str, Kind("email address", "The email address on the account.", draw=lambda c: c.state.user.email)]
Name = Annotated[str, Kind("full name", "First and last name.", draw=lambda c: c.state.user.name)]
PostalCode = Annotated[
    str, Kind("postal code", "The postal code of the profile address.", draw=lambda c: c.state.user.address[-5:])
]
