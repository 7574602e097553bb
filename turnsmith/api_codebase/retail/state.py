"""A shop's catalog, customers and orders."""

from datetime import timedelta
from typing import Annotated, Literal

from turnsmith.api_codebase.corpus import username
from turnsmith.api_codebase.retail import corpus
from turnsmith.api_codebase.retail import kinds as k
from turnsmith.kit import Record, Refusal, Scene, Session, State

AGES = {"pending": (1, 4), "shipped": (3, 5), "recent": (13, 27), "old": (48, 80)}
"""Days since an order was placed. Delivery takes 4 to 11, so none is near the end of the return window."""


class Variant(Record):
    variant_id: k.VariantId
    product: k.Product
    option: str
    price: k.Price
    availability: Literal["in stock", "sold out"] = "in stock"


class Method(Record):
    method_id: k.MethodId
    brand: str
    last_four: str | None = None

    @property
    def label(self) -> str:
        return f"{self.brand} ending in {self.last_four}" if self.last_four else self.brand


class Customer(Record):
    customer_id: int
    name: str
    email: str
    address: k.Address
    tier: k.Tier
    store_credit: k.Credit = 0
    methods: list[Method]


class Order(Record):
    order_id: k.OrderId
    customer_id: int
    product: k.Product
    option: str
    price: k.Price
    status: k.Status
    placed_on: k.When
    promised_on: k.When
    delivered_on: k.When | None = None
    address: k.Address
    paid_with: str
    terms: Literal["standard", "final sale"] = "standard"
    claim: Literal["none", "returned", "exchanged"] = "none"
    refunded_to: str | None = None
    cancel_reason: k.Reason | None = None
    late_credit: k.Credit = 0


class Shop(State):
    caller: Annotated[int | None, Session] = None
    transferred: bool = False
    variants: list[Variant]
    """Each product's are together, with sizes from the smallest up."""
    customers: list[Customer]
    orders: list[Order]

    @property
    def user(self) -> Customer:
        """Who is really in the conversation, identified or not."""
        return self.customers[0]

    def customer(self, customer_id: int | None) -> Customer:
        for customer in self.customers:
            if customer.customer_id == customer_id:
                return customer
        raise Refusal("No customer has been identified.")

    def order(self, order_id: int) -> Order:
        for order in self.orders:
            if order.order_id == order_id:
                return order
        raise Refusal(f"There is no order {order_id}.")

    def variant(self, variant_id: int) -> Variant:
        for variant in self.variants:
            if variant.variant_id == variant_id:
                return variant
        raise Refusal(f"There is no item {variant_id}.")


def recipe(c: Scene) -> Shop:
    """The user has orders on both sides of each rule, a namesake, and a relative with an order of their own."""
    rng, variants = c.rng, _catalog(c)
    names = [c.user.name, c.user.name, f"{c.fake.first_name()} {c.user.name.split()[-1]}"]
    hosts = rng.sample(["example.com", "example.net", "example.org"], 3)
    numbers = iter(rng.sample(range(1000, 10_000), 8))
    customers = [
        Customer(
            customer_id=next(numbers),
            name=name,
            email=f"{username(rng, name)}@{host}",
            address=k.address(c),
            tier=rng.choice(("basic", "silver", "gold")),
            store_credit=rng.choice((0, rng.randint(3, 45), rng.randint(3, 45))),
            methods=[
                Method(
                    method_id=f"PM-{next(numbers)}",
                    brand=brand,
                    last_four=None if brand == "PayPal account" else str(rng.randint(1000, 9999)),
                )
                for brand in rng.sample(["Visa", "Mastercard", "Amex", "PayPal account"], cards)
            ],
        )
        for name, host, cards in zip(names, hosts, (3, 1, 1), strict=True)
    ]
    stages = ["pending", "pending", "shipped", "recent", "recent", "recent", "old", "pending"]
    owners = [*[customers[0]] * 7, customers[2]]
    bought = rng.sample(variants, len(stages))
    rows = zip(rng.sample(range(100_000, 1_000_000), len(stages)), owners, bought, stages, strict=True)
    orders = [_order(c, *row) for row in rows]
    if rng.random() < 0.5:
        orders[5].terms = "final sale"
    else:
        orders[5].claim = "exchanged"
    if rng.random() < 0.4:
        orders[0].address = k.address(c)
    for variant in rng.sample([variant for variant in variants if variant not in bought], 2):
        variant.availability = "sold out"
    orders.sort(key=lambda order: order.placed_on)
    return Shop(today=c.today, variants=variants, customers=customers, orders=orders)


def _catalog(c: Scene) -> list[Variant]:
    """Four products that share no option, so that "the red one" is one item."""
    rng = c.rng
    colors, (one, other) = rng.sample(corpus.COLORS, 6), rng.sample(list(corpus.COLORED.items()), 2)
    products = [
        (*one, colors[:3], 0),
        (*other, colors[3:], 0),
        (*rng.choice(list(corpus.WORN.items())), corpus.WORN_SIZES, 0),
        (*rng.choice(corpus.MEASURED), rng.randint(8, 20)),
    ]
    numbers, variants = iter(rng.sample(range(10_000, 100_000), 12)), []
    for product, usual, options, step in products:
        price = int(usual * rng.uniform(0.8, 1.3)) + rng.choice((0.5, 0.95, 0.99))
        variants += [
            Variant(variant_id=next(numbers), product=product, option=option, price=round(price + step * size, 2))
            for size, option in enumerate(options)
        ]
    return variants


def _order(c: Scene, order_id: int, owner: Customer, variant: Variant, stage: str) -> Order:
    youngest, oldest = AGES[stage]
    placed = c.day(-oldest, -youngest)
    promised = placed + timedelta(c.rng.randint(6, 7))
    delivered = promised + timedelta(c.rng.choice((-2, -2, 2, 3, 4))) if stage in ("recent", "old") else None
    return Order(
        order_id=order_id,
        customer_id=owner.customer_id,
        product=variant.product,
        option=variant.option,
        price=variant.price,
        status="delivered" if delivered else "pending" if stage == "pending" else "shipped",
        placed_on=placed,
        promised_on=promised,
        delivered_on=delivered,
        address=owner.address,
        paid_with=c.rng.choice(owner.methods[:2]).method_id,
    )
