"""The brokerage's tools."""

from turnsmith.api_codebase.trading import kinds as k
from turnsmith.api_codebase.trading.state import Alert, Brokerage, Holding, Order, Stock, Transfer, grow, recipe
from turnsmith.kit import Condition, Domain, Haystack, Record, Refusal, dollars, new_number

domain = Domain(
    "trading",
    Brokerage,
    recipe,
    rules="Brokerage: every order is a limit order. It stays pending until the market fills it, never at once.",
    haystack=Haystack("list_orders", grow),
)
SIGNED_IN = Condition(
    "signed in to the brokerage",
    lambda state: state.signed_in,
    "The user must be signed in to the brokerage.",
    done="[I signed you in first|You're signed in now].",
)


class Session(Record):
    signed_in: bool


class Clock(Record):
    time: str
    closes_at: str = "16:00"


class Company(Record):
    symbol: k.Symbol
    company: str
    sector: k.Sector


class Companies(Record):
    matches: list[Company]


class Listing(Company):
    price: k.Price


class Listings(Record):
    stocks: list[Listing]


class Move(Record):
    symbol: k.Symbol
    company: str
    change_percent: k.Percent


class Moves(Record):
    movers: list[Move]


class Account(Record):
    cash: k.Balance
    holdings_value: k.Worth


class Position(Holding):
    company: str
    value: k.Worth


class Positions(Record):
    holdings: list[Position]


class OrderDetails(Order):
    total: k.Total


class OrderRow(Record):
    order_id: k.OrderId
    company: str
    side: k.Side
    status: k.Status
    placed_on: k.When


class Orders(Record):
    orders: list[OrderRow]


class Funds(Record):
    cash: k.Balance


class Transfers(Record):
    transfers: list[Transfer]


class Watched(Record):
    symbol: k.Symbol
    company: str
    watched: bool


@domain.tool("session", gives=[SIGNED_IN])
def trading_sign_in(state: Brokerage, username: k.Username, password: k.Password) -> Session:
    """Sign in to the brokerage account."""
    if (username, password) != (state.username, state.password):
        raise Refusal("Wrong username or password.")
    state.signed_in = True
    return Session(signed_in=True)


@domain.tool("session", needs=[SIGNED_IN])
def trading_sign_out(state: Brokerage) -> Session:
    """Sign out of the brokerage account."""
    state.signed_in = False
    return Session(signed_in=False)


@domain.tool("read")
def trading_session(state: Brokerage) -> Session:
    """Tell whether the user is signed in to the brokerage."""
    return Session(signed_in=state.signed_in)


@domain.tool("read")
def get_market_time(state: Brokerage) -> Clock:
    """Get the time at the exchange, and when it closes."""
    return Clock(time=state.time)


@domain.tool("read")
def find_symbol(state: Brokerage, name: str) -> Companies:
    """Find the ticker symbols of the companies whose names contain some text.

    Args:
        name: A company's name, or part of it.
    """
    found = [stock for stock in state.stocks if name.strip().casefold() in stock.company.casefold()]
    if not found:
        raise Refusal(f"No listed company has {name!r} in its name.")
    return Companies(matches=[Company(symbol=s.symbol, company=s.company, sector=s.sector) for s in found])


@domain.tool("read")
def get_quote(state: Brokerage, symbol: k.Symbol) -> Stock:
    """Get a stock's current price, its change today and the number of shares traded today."""
    return _stock(state, symbol)


@domain.tool("read")
def list_stocks(state: Brokerage, sector: k.Sector) -> Listings:
    """List the stocks in a sector, with their prices."""
    return _listings([stock for stock in state.stocks if stock.sector == sector])


@domain.tool("read")
def screen_stocks(state: Brokerage, lowest: k.Price, highest: k.Price) -> Listings:
    """List the stocks whose prices lie in a range, ends included."""
    if lowest > highest:
        raise Refusal("The lowest price is above the highest.")
    return _listings([stock for stock in state.stocks if lowest <= stock.price <= highest])


@domain.tool("read")
def list_movers(state: Brokerage, percent: k.Percent) -> Moves:
    """List the stocks that have moved up or down by at least a percentage today."""
    _positive(percent, "percentage")
    moved = [stock for stock in state.stocks if abs(stock.change_percent) >= percent]
    return Moves(movers=[Move(symbol=s.symbol, company=s.company, change_percent=s.change_percent) for s in moved])


@domain.tool("read", needs=[SIGNED_IN])
def get_account(state: Brokerage) -> Account:
    """Get the account's cash balance and the market value of its holdings."""
    worth = sum(_position(state, holding).value for holding in state.holdings)
    return Account(cash=state.cash, holdings_value=round(worth, 2))


@domain.tool("read", needs=[SIGNED_IN])
def list_holdings(state: Brokerage) -> Positions:
    """List the stocks that the user owns, with the market value of each position."""
    return Positions(holdings=[_position(state, holding) for holding in state.holdings])


@domain.tool("read", needs=[SIGNED_IN])
def get_holding(state: Brokerage, symbol: k.Symbol) -> Position:
    """Get how many shares of one stock the user owns, and their market value."""
    return _position(state, _holding(state, _stock(state, symbol)))


@domain.tool("write", needs=[SIGNED_IN], creates=True, outward=True)
def place_order(state: Brokerage, symbol: k.Symbol, side: k.Side, shares: k.Shares, limit: k.Price) -> OrderDetails:
    """Place a limit order to buy or sell a stock. A buy cannot cost more than the cash balance, and a sale cannot
    be of more shares than the user owns."""
    stock = _stock(state, symbol)
    _affordable(state, stock, side, shares, limit)
    order = Order(
        order_id=new_number({order.order_id for order in state.orders}, stock.symbol, side, shares, limit),
        symbol=stock.symbol,
        company=stock.company,
        side=side,
        shares=shares,
        limit=limit,
        status="pending",
        placed_on=state.today,
    )
    state.orders.append(order)
    return _details(order)


@domain.tool("read", needs=[SIGNED_IN])
def get_order(state: Brokerage, order_id: k.OrderId) -> OrderDetails:
    """Get an order's stock, size, limit price, total and status."""
    return _details(_order(state, order_id))


@domain.tool("read", needs=[SIGNED_IN])
def list_orders(state: Brokerage) -> Orders:
    """List every order that the user has placed, in brief."""
    return Orders(orders=[OrderRow.model_validate(order, from_attributes=True) for order in state.orders])


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def change_order_limit(state: Brokerage, order_id: k.OrderId, limit: k.Price) -> OrderDetails:
    """Change the limit price of a pending order."""
    order = _pending(state, order_id)
    _affordable(state, _stock(state, order.symbol), order.side, order.shares, limit)
    order.limit = limit
    return _details(order)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def cancel_order(state: Brokerage, order_id: k.OrderId) -> OrderDetails:
    """Cancel a pending order."""
    order = _pending(state, order_id)
    order.status = "cancelled"
    return _details(order)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def deposit_funds(state: Brokerage, amount: k.Cash) -> Funds:
    """Deposit cash into the brokerage account from the user's bank."""
    _positive(amount, "amount")
    state.cash = round(state.cash + amount, 2)
    state.transfers.append(Transfer(day=state.today, type="deposit", amount=amount))
    return Funds(cash=state.cash)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def withdraw_funds(state: Brokerage, amount: k.Cash) -> Funds:
    """Withdraw cash from the brokerage account to the user's bank, up to the cash balance."""
    _positive(amount, "amount")
    if amount > state.cash:
        raise Refusal(f"Insufficient funds: the cash balance is {dollars(state.cash)}.")
    state.cash = round(state.cash - amount, 2)
    state.transfers.append(Transfer(day=state.today, type="withdrawal", amount=amount))
    return Funds(cash=state.cash)


@domain.tool("read", needs=[SIGNED_IN])
def list_transfers(state: Brokerage, since: k.Since | None = None) -> Transfers:
    """List the deposits and withdrawals, either all of them or those from a date on."""
    return Transfers(transfers=[transfer for transfer in state.transfers if not since or transfer.day >= since])


@domain.tool("read", needs=[SIGNED_IN])
def get_watchlist(state: Brokerage) -> Listings:
    """List the stocks on the user's watchlist, with their prices."""
    return _listings([_stock(state, symbol) for symbol in state.watchlist])


@domain.tool("write", needs=[SIGNED_IN])
def add_to_watchlist(state: Brokerage, symbol: k.Symbol) -> Watched:
    """Add a stock to the watchlist."""
    stock = _stock(state, symbol)
    if stock.symbol in state.watchlist:
        raise Refusal(f"{stock.symbol} is on the watchlist already.")
    state.watchlist.append(stock.symbol)
    return Watched(symbol=stock.symbol, company=stock.company, watched=True)


@domain.tool("write", needs=[SIGNED_IN])
def remove_from_watchlist(state: Brokerage, symbol: k.Symbol) -> Watched:
    """Remove a stock from the watchlist."""
    stock = _stock(state, symbol)
    if stock.symbol not in state.watchlist:
        raise Refusal(f"{stock.symbol} is not on the watchlist.")
    state.watchlist.remove(stock.symbol)
    return Watched(symbol=stock.symbol, company=stock.company, watched=False)


@domain.tool("write", needs=[SIGNED_IN])
def set_price_alert(state: Brokerage, symbol: k.Symbol, direction: k.Direction, price: k.Price) -> Alert:
    """Set an alert that notifies the user when a stock goes above or below a price that it has not yet reached."""
    stock = _stock(state, symbol)
    _positive(price, "price")
    if price == stock.price or (price > stock.price) != (direction == "above"):
        raise Refusal(f"{stock.symbol} is at {dollars(stock.price)}, so that alert would go off at once.")
    alert = Alert(symbol=stock.symbol, direction=direction, price=price)
    if alert in state.alerts:
        raise Refusal("That alert is set already.")
    state.alerts.append(alert)
    return alert


def _stock(state: Brokerage, symbol: str) -> Stock:
    for stock in state.stocks:
        if stock.symbol == symbol.upper():
            return stock
    raise Refusal(f"No stock has the symbol {symbol!r}.")


def _order(state: Brokerage, order_id: int) -> Order:
    for order in state.orders:
        if order.order_id == order_id:
            return order
    raise Refusal(f"There is no order {order_id}.")


def _pending(state: Brokerage, order_id: int) -> Order:
    order = _order(state, order_id)
    if order.status != "pending":
        raise Refusal(f"Order {order_id} is {order.status}, not pending.")
    return order


def _holding(state: Brokerage, stock: Stock) -> Holding:
    for holding in state.holdings:
        if holding.symbol == stock.symbol:
            return holding
    raise Refusal(f"The user owns no shares of {stock.symbol}.")


def _positive(number: float, name: str) -> None:
    if not 0 < number <= 10**9:
        raise Refusal(f"The {name} must be above zero and at most a billion.")


def _affordable(state: Brokerage, stock: Stock, side: k.Side, shares: int, limit: float) -> None:
    _positive(shares, "number of shares")
    _positive(limit, "limit price")
    if side == "buy" and shares * limit > state.cash:
        raise Refusal(f"Insufficient funds: that costs {dollars(shares * limit)}, and there is {dollars(state.cash)}.")
    if side == "sell" and shares > (owned := _holding(state, stock).shares):
        raise Refusal(f"The user owns only {owned} shares of {stock.symbol}.")


def _details(order: Order) -> OrderDetails:
    return OrderDetails(**vars(order), total=round(order.shares * order.limit, 2))


def _position(state: Brokerage, holding: Holding) -> Position:
    stock = _stock(state, holding.symbol)
    return Position(**vars(holding), company=stock.company, value=round(holding.shares * stock.price, 2))


def _listings(stocks: list[Stock]) -> Listings:
    return Listings(stocks=[Listing.model_validate(stock, from_attributes=True) for stock in stocks])
