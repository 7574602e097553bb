"""The shop's tools. They refuse only what cannot be done; what may not be done is in `policy`."""

from turnsmith.api_codebase.retail import corpus
from turnsmith.api_codebase.retail import kinds as k
from turnsmith.api_codebase.retail.state import Customer, Method, Order, Shop, Variant, recipe
from turnsmith.kit import Condition, Domain, Record, Refusal

domain = Domain("retail", Shop, recipe, rules=corpus.RULES)
IDENTIFIED = Condition(
    "shopper identified",
    lambda state: state.caller is not None,
    "Before you look at or change any account or order, identify the customer by their email address, or by their "
    "name and postal code, even if they give an order number.",
    done="[Thanks, I've found your account|I have your account here|I've located your account].",
    enforced=False,
)


class Identity(Record):
    customer_id: int
    name: str


class Profile(Identity):
    email: str
    address: k.Address
    tier: k.Tier
    store_credit: k.Credit


class Methods(Record):
    methods: list[Method]


class OrderRow(Record):
    order_id: k.OrderId
    product: k.Product
    option: str
    status: k.Status
    placed_on: k.When


class Orders(Record):
    orders: list[OrderRow]


class OrderDetails(Order):
    payment: str


class Products(Record):
    products: list[k.Product]


class Variants(Record):
    variants: list[Variant]


class Receipt(Record):
    order_id: k.OrderId
    product: k.Product
    option: str
    price: k.Price
    payment: str


class Redirected(Record):
    order_id: k.OrderId
    address: k.Address


class Moved(Record):
    address: k.Address


class Credited(Record):
    order_id: k.OrderId
    amount: k.Credit
    store_credit: k.Credit


class Transferred(Record):
    transferred: bool


@domain.tool("session", gives=[IDENTIFIED], substitutes=["identify_shopper_by_name"])
def identify_shopper_by_email(state: Shop, email: k.Email) -> Identity:
    """Identify the customer by the email address on their account."""
    return _identify(state, [one for one in state.customers if one.email.casefold() == email.strip().casefold()])


@domain.tool("session", gives=[IDENTIFIED], substitutes=["identify_shopper_by_email"])
def identify_shopper_by_name(state: Shop, name: k.Name, postal_code: k.PostalCode) -> Identity:
    """Identify the customer by their full name and the postal code of their profile address."""
    named = [one for one in state.customers if one.name.casefold().split() == name.casefold().split()]
    return _identify(state, [one for one in named if one.address.split()[-1] == postal_code.strip()])


@domain.tool("read", needs=[IDENTIFIED])
def get_shopper_profile(state: Shop) -> Profile:
    """Get the identified customer's email, address, membership tier and store credit."""
    return Profile.model_validate(state.customer(state.caller), from_attributes=True)


@domain.tool("read", needs=[IDENTIFIED])
def list_payment_methods(state: Shop) -> Methods:
    """List the identified customer's saved payment methods."""
    return Methods(methods=state.customer(state.caller).methods)


@domain.tool("read", needs=[IDENTIFIED])
def list_shopper_orders(state: Shop) -> Orders:
    """List the identified customer's orders in brief, oldest first."""
    caller = state.customer(state.caller)
    own = (order for order in state.orders if order.customer_id == caller.customer_id)
    return Orders(orders=[OrderRow.model_validate(order, from_attributes=True) for order in own])


@domain.tool("read", needs=[IDENTIFIED])
def get_store_order(state: Shop, order_id: k.OrderId) -> OrderDetails:
    """Get an order's customer, item, price, status, promised and actual delivery dates, address, payment method and
    terms of sale, and its claim: whether it has been returned or exchanged."""
    order = state.order(order_id)
    return OrderDetails(**vars(order), payment=_method(state, order, order.paid_with).label)


@domain.tool("read")
def list_product_types(state: Shop) -> Products:
    """List the names of the products that the shop sells."""
    return Products(products=sorted({variant.product for variant in state.variants}))


@domain.tool("read")
def list_product_variants(state: Shop, product: k.Product | None = None) -> Variants:
    """List the variants of one product, or of all products, with their item numbers, prices and availability.
    Sizes are listed from the smallest up."""
    found = [one for one in state.variants if product is None or one.product == product.strip().casefold()]
    if not found:
        raise Refusal(f"No product is called {product!r}. There are: {', '.join(list_product_types(state).products)}.")
    return Variants(variants=found)


@domain.tool("read")
def get_product_variant(state: Shop, variant_id: k.VariantId) -> Variant:
    """Get a variant's product, color or size, price and availability."""
    return state.variant(variant_id)


@domain.tool("write", needs=[IDENTIFIED], consent=True, outward=True)
def cancel_store_order(state: Shop, order_id: k.OrderId, reason: k.Reason) -> Receipt:
    """Cancel an order that is not cancelled already, and refund its price to the method that paid for it.

    Args:
        reason: The reason that the customer gave.
    """
    order = _live(state, order_id)
    order.status, order.cancel_reason, order.refunded_to = "cancelled", reason, order.paid_with
    return _receipt(order, _method(state, order, order.paid_with))


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def change_order_address(state: Shop, order_id: k.OrderId, address: k.Address) -> Redirected:
    """Change the delivery address of an order that is not cancelled. The profile address stays as it is."""
    order = _live(state, order_id)
    order.address = _address(address)
    return Redirected(order_id=order_id, address=order.address)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def change_order_payment(state: Shop, order_id: k.OrderId, method_id: k.MethodId) -> Receipt:
    """Move the charge for an order that is not cancelled to another of its customer's saved payment methods."""
    order = _live(state, order_id)
    method = _method(state, order, method_id)
    if method.method_id == order.paid_with:
        raise Refusal("That method paid for the order already.")
    order.paid_with = method.method_id
    return _receipt(order, method)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def change_order_variant(state: Shop, order_id: k.OrderId, variant_id: k.VariantId) -> Receipt:
    """Put a different variant in an order before delivery. The order must not be cancelled. Any difference in price
    is settled on its payment method."""
    return _swap(state, _live(state, order_id), variant_id)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def change_profile_address(state: Shop, address: k.Address) -> Moved:
    """Change the address on the identified customer's profile. Orders already placed keep their addresses."""
    customer = state.customer(state.caller)
    customer.address = _address(address)
    return Moved(address=customer.address)


@domain.tool("write", needs=[IDENTIFIED], consent=True, outward=True)
def return_store_order(state: Shop, order_id: k.OrderId, refund_to: k.MethodId) -> Receipt:
    """Start the return of a delivered order, and refund its price to one of its customer's saved payment methods."""
    order = _delivered(state, order_id)
    method = _method(state, order, refund_to)
    order.claim, order.refunded_to = "returned", method.method_id
    return _receipt(order, method)


@domain.tool("write", needs=[IDENTIFIED], consent=True, outward=True)
def exchange_store_order(state: Shop, order_id: k.OrderId, variant_id: k.VariantId) -> Receipt:
    """Exchange the item of a delivered order for a different variant. Any difference in price is settled on the
    order's payment method."""
    order = _delivered(state, order_id)
    receipt = _swap(state, order, variant_id)
    order.claim = "exchanged"
    return receipt


@domain.tool("write", needs=[IDENTIFIED], consent=True, outward=True)
def issue_late_delivery_credit(state: Shop, order_id: k.OrderId, amount: k.Credit) -> Credited:
    """Give the customer of a delivered order a goodwill store credit of up to $100, once per order."""
    order = _delivered(state, order_id)
    if not 0.01 <= amount <= 100:
        raise Refusal("The amount must be between $0.01 and $100.")
    if order.late_credit:
        raise Refusal(f"Order {order_id} has had a credit already.")
    customer = state.customer(order.customer_id)
    order.late_credit, customer.store_credit = amount, round(customer.store_credit + amount, 2)
    return Credited(order_id=order_id, amount=amount, store_credit=customer.store_credit)


@domain.tool("write", ends=True, outward=True)
def transfer_to_store_staff(state: Shop) -> Transferred:
    """Hand the conversation over to a member of the shop's staff. This ends it, and can be done only once."""
    if state.transferred:
        raise Refusal("The customer has been transferred already.")
    state.transferred = True
    return Transferred(transferred=True)


def _identify(state: Shop, matches: list[Customer]) -> Identity:
    if not matches:
        raise Refusal("No customer matches those details.")
    state.caller = matches[0].customer_id
    return Identity(customer_id=state.caller, name=matches[0].name)


def _live(state: Shop, order_id: int) -> Order:
    order = state.order(order_id)
    if order.status == "cancelled":
        raise Refusal(f"Order {order_id} is cancelled.")
    return order


def _delivered(state: Shop, order_id: int) -> Order:
    order = state.order(order_id)
    if order.status != "delivered":
        raise Refusal(f"Order {order_id} is {order.status}, not delivered.")
    return order


def _method(state: Shop, order: Order, method_id: str) -> Method:
    for method in state.customer(order.customer_id).methods:
        if method.method_id == method_id.strip().upper():
            return method
    raise Refusal(f"The order's customer has no payment method {method_id!r}.")


def _address(address: str) -> str:
    if not address.strip():
        raise Refusal("The address is empty.")
    return " ".join(address.split())


def _swap(state: Shop, order: Order, variant_id: int) -> Receipt:
    variant = state.variant(variant_id)
    if (variant.product, variant.option) == (order.product, order.option):
        raise Refusal("The order is for that variant already.")
    order.product, order.option, order.price = variant.product, variant.option, variant.price
    return _receipt(order, _method(state, order, order.paid_with))


def _receipt(order: Order, method: Method) -> Receipt:
    return Receipt(
        order_id=order.order_id, product=order.product, option=order.option, price=order.price, payment=method.label
    )
