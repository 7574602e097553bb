"""A brokerage account and the market around it."""

from datetime import date, timedelta
from typing import Annotated, Any, Literal

from turnsmith.api_codebase import corpus
from turnsmith.api_codebase.trading import kinds as k
from turnsmith.kit import Record, Scene, Session, State, new_number

TRADES: dict[k.Sector, list[str]] = {
    "technology": ["Robotics", "Systems", "Software", "Semiconductor", "Networks"],
    "energy": ["Solar", "Power", "Petroleum", "Wind"],
    "healthcare": ["Pharma", "Biotech", "Medical", "Diagnostics"],
    "finance": ["Bank", "Capital", "Insurance", "Payments"],
    "retail": ["Stores", "Foods", "Apparel", "Outfitters"],
}


class Stock(Record):
    symbol: k.Symbol
    company: str
    sector: k.Sector
    price: k.Price
    change_percent: k.Percent
    volume: k.Volume

    @property
    def brand(self) -> str:
        return self.company.split()[0]


class Order(Record):
    order_id: k.OrderId
    symbol: k.Symbol
    company: str
    side: k.Side
    shares: k.Shares
    limit: k.Price
    status: k.Status
    placed_on: k.When


class Holding(Record):
    symbol: k.Symbol
    shares: k.Shares


class Alert(Record):
    symbol: k.Symbol
    direction: k.Direction
    price: k.Price


class Transfer(Record):
    day: k.When
    type: Literal["deposit", "withdrawal"]
    amount: k.Cash


class Brokerage(State):
    username: str
    password: str
    signed_in: Annotated[bool, Session]
    time: str
    cash: float
    stocks: list[Stock]
    holdings: list[Holding]
    orders: list[Order]
    watchlist: list[k.Symbol]
    alerts: list[Alert]
    transfers: list[Transfer]


def recipe(c: Scene) -> Brokerage:
    """Two companies share a brand, and a few have several orders."""
    rng = c.rng
    brands = corpus.brands(rng, 7)
    sectors = rng.sample(list(TRADES), 3) * 3
    stocks = [_stock(c, brand, sector) for brand, sector in zip([brands[0], *brands], sectors, strict=False)]
    stocks = list({stock.symbol: stock for stock in stocks}.values())
    rng.shuffle(stocks)
    held = rng.sample(stocks, 3)
    state = Brokerage(
        today=c.today,
        username=corpus.username(rng, c.user.name),
        password=corpus.password(rng),
        signed_in=rng.random() < 0.8,
        time=f"{rng.randint(10, 15)}:{rng.randint(0, 59):02}",
        cash=round(rng.uniform(9_000, 60_000), 2),
        stocks=stocks,
        holdings=[Holding(symbol=stock.symbol, shares=5 * rng.randint(8, 60)) for stock in held],
        orders=[],
        watchlist=[stock.symbol for stock in rng.sample(stocks, rng.randint(2, 4))],
        alerts=[],
        transfers=[
            Transfer(
                day=c.day(-days - 9, -days),
                type=c.rng.choice(("deposit", "deposit", "withdrawal")),
                amount=50 * rng.randint(2, 60),
            )
            for days in (31, 16, 1)
        ],
    )
    traded = [held[0], held[0], held[1], held[1], rng.choice(stocks)]
    statuses: list[k.Status] = ["pending", "filled", "pending", rng.choice(("filled", "cancelled")), "pending"]
    _add_orders(c, state, list(zip(traded, statuses, strict=True)), 20)
    return state


def grow(c: Scene, state: Brokerage, count: int) -> dict[str, Any]:
    """Years of settled orders."""
    statuses: list[k.Status] = ["filled", "filled", "filled", "cancelled"]
    orders = zip(c.rng.choices(state.stocks, k=count), c.rng.choices(statuses, k=count), strict=True)
    _add_orders(c, state, list(orders), max(400, count))
    return {}


def _trading_day(day: date) -> date:
    return day - timedelta(max(day.weekday() - 4, 0))


def _stock(c: Scene, brand: str, sector: k.Sector) -> Stock:
    trade = c.rng.choice(TRADES[sector])
    return Stock(
        symbol=(brand[0] + "".join(c.rng.sample(brand[1:], 2)) + trade[0]).upper(),
        company=f"{brand} {trade}",
        sector=sector,
        price=round(c.rng.uniform(9, 190), 2),
        change_percent=round(c.rng.uniform(0.1, 5.5), 2) * c.rng.choice((1, -1)),
        volume=100 * c.rng.randint(400, 90_000),
    )


def _add_orders(c: Scene, state: Brokerage, orders: list[tuple[Stock, k.Status]], days: int) -> None:
    taken, held = {order.order_id for order in state.orders}, {holding.symbol for holding in state.holdings}
    for stock, status in orders:
        side: k.Side = "sell" if stock.symbol in held and c.rng.random() < 0.3 else "buy"
        # A pending order is one whose limit the market has not reached.
        away = c.rng.uniform(0.03, 0.15) * (1 if side == "sell" else -1)
        order = Order(
            order_id=new_number(taken, c.rng.getrandbits(32)),
            symbol=stock.symbol,
            company=stock.company,
            side=side,
            shares=c.rng.randint(3, 35),
            limit=round(stock.price * (1 + away) * 4) / 4,
            status=status,
            placed_on=_trading_day(c.day(-days, -1)),
        )
        taken.add(order.order_id)
        state.orders.append(order)
    state.orders.sort(key=lambda order: order.order_id)
